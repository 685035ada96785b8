package io.github.flinkgrok.sql.stream;

import io.github.flinkgrok.datastream.EventCopy;
import io.github.flinkgrok.datastream.breaking.AbstractBreakOperator;
import io.github.flinkgrok.datastream.breaking.Arrival;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.row.RejectCounter;
import io.github.flinkgrok.row.RowPipeline;
import io.github.flinkgrok.row.SubtaskHistory;
import java.io.IOException;
import java.util.Objects;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Joins each key's lines into events, and parses those into rows. */
final class JoinLinesOperator extends AbstractBreakOperator<RowData, RowData> {
  private static final long serialVersionUID = 1L;

  static final class Factory extends AbstractBreakOperator.Factory<RowData, RowData> {
    private static final long serialVersionUID = 1L;

    private final StreamPlan plan;

    Factory(StreamPlan plan, TypeInformation<RowData> keyedType) {
      super(keyedType, MessageLayout::bytes, /* lines= */ true, plan.lineBreaker());
      this.plan = plan;
    }

    @Override
    protected JoinLinesOperator create(StreamOperatorParameters<RowData> parameters) {
      return new JoinLinesOperator(this, parameters);
    }

    @Override
    public Class<JoinLinesOperator> getStreamOperatorClass(ClassLoader classes) {
      return JoinLinesOperator.class;
    }
  }

  private final KeyedLines lines;
  private final MessagePipeline pipeline;
  private final Event view = new Event();
  private long timestamp;

  @SuppressWarnings("NullAway.Init") // Flink calls initializeState first.
  private SubtaskHistory history;

  private JoinLinesOperator(Factory settings, StreamOperatorParameters<RowData> parameters) {
    super(settings, parameters);
    lines = new KeyedLines(settings.plan.layout());
    pipeline =
        new MessagePipeline(
            settings.plan, RejectCounter.Scope.STREAM, getMetricGroup(), this::emit, this::emit);
  }

  private void emit(RowData row) {
    output.collect(stamped(row, timestamp));
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    history =
        new SubtaskHistory(context.getOperatorStateStore(), pipeline.events, /* keyed= */ true);
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    super.snapshotState(context);
    history.snapshot();
  }

  @Override
  public void endInput() throws IOException {
    super.endInput();
    pipeline.events.endRange("the input");
  }

  /** A message that could not be unwrapped is a reject, which passes by the breaker. */
  @Override
  public void processElement(StreamRecord<RowData> element) throws IOException {
    RowData line = element.getValue();
    if (line.isNullAt(0)) {
      Objects.requireNonNull(lines.envelope(line))
          .replay(view, turnTo(getCurrentKey(), line, element.getTimestamp()));
    } else {
      super.processElement(element);
    }
  }

  @Override
  public void event(Object key, Event event, Arrival<RowData> first) {
    event.setPlace(Place.UNKNOWN, event.offset() - first.offset());
    addEnvelope(first, event);
    turnTo(key, first.record(), first.timestamp()).event(event);
  }

  @Override
  public void reject(Object key, Reject reject, @Nullable Event known, Arrival<RowData> first) {
    Place inLine = new Place("", Place.UNKNOWN, reject.place().offset() - first.offset());
    if (known == null) {
      view.set(view.bytes(), 0, 0, inLine.line(), inLine.offset());
      addEnvelope(first, view);
    }
    turnTo(key, first.record(), first.timestamp())
        .rejectInEnvelope(
            new Reject(reject.text(), reject.reason(), reject.detail(), inLine),
            known == null ? view : known);
  }

  private void addEnvelope(Arrival<RowData> first, Event event) {
    EventCopy envelope = lines.envelope(first.record());
    if (envelope != null) {
      envelope.addEnvelopeTo(event);
    }
  }

  private RowPipeline turnTo(Object key, RowData line, long recordTimestamp) {
    timestamp = recordTimestamp;
    pipeline.turnTo(line, timestamp, key.toString());
    pipeline.events.lastRowTime(lines.lastRowTime(line));
    return pipeline.events;
  }
}
