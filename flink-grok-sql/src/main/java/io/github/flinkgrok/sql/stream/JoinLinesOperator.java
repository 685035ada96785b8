package io.github.flinkgrok.sql.stream;

import io.github.flinkgrok.datastream.breaking.AbstractBreakOperator;
import io.github.flinkgrok.datastream.breaking.Arrival;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.row.RejectCounter;
import io.github.flinkgrok.row.RowPipeline;
import io.github.flinkgrok.row.SubtaskHistory;
import java.io.IOException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.table.data.RowData;

/** Joins each key's lines into events, and parses those into rows. */
final class JoinLinesOperator extends AbstractBreakOperator<RowData, RowData> {
  private static final long serialVersionUID = 1L;

  static final class Factory extends AbstractBreakOperator.Factory<RowData, RowData> {
    private static final long serialVersionUID = 1L;

    private final StreamPlan plan;

    Factory(StreamPlan plan, TypeInformation<RowData> keyedType) {
      super(keyedType, MessageLayout::bytes, /* lines= */ true, plan.breaker());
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

  private final KeyedMessages messages;
  private final MessagePipeline pipeline;
  private long timestamp;

  @SuppressWarnings("NullAway.Init") // Flink calls initializeState first.
  private SubtaskHistory history;

  private JoinLinesOperator(Factory settings, StreamOperatorParameters<RowData> parameters) {
    super(settings, parameters);
    messages = new KeyedMessages(settings.plan.layout());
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

  @Override
  public void event(Object key, Event event, Arrival<RowData> first) {
    event.setPlace(Place.UNKNOWN, event.offset() - first.offset());
    turnTo(key, first).event(event);
  }

  @Override
  public void reject(Object key, Reject reject, Arrival<RowData> first) {
    Place inMessage = new Place("", Place.UNKNOWN, reject.place().offset() - first.offset());
    turnTo(key, first)
        .reject(new Reject(reject.text(), reject.reason(), reject.detail(), inMessage));
  }

  private RowPipeline turnTo(Object key, Arrival<RowData> first) {
    timestamp = first.timestamp();
    pipeline.turnTo(first.record(), timestamp, key.toString());
    pipeline.events.lastRowTime(messages.lastRowTime(first.record()));
    return pipeline.events;
  }
}
