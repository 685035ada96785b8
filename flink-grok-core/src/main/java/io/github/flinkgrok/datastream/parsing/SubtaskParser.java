package io.github.flinkgrok.datastream.parsing;

import static io.github.flinkgrok.event.Messages.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.datastream.EventCopy;
import io.github.flinkgrok.datastream.StreamEvent;
import io.github.flinkgrok.datastream.types.ObjectSink;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.row.RejectCounter;
import io.github.flinkgrok.row.RowPipeline;
import io.github.flinkgrok.row.SubtaskHistory;
import java.time.Instant;
import java.util.Map;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** One subtask's parsing: takes records, and gives rows and rejects. */
final class SubtaskParser<I, O> implements RowPipeline.Receiver {
  interface Output<O> {
    /**
     * Takes a row.
     *
     * @param timestamp that of the event-time column, else that of the input
     */
    void row(O row, long timestamp);

    void reject(Reject reject, long timestamp);
  }

  private final ParseInput<I> input;
  private final RowPlan<O> rows;
  private final boolean plain;
  private final boolean keyed;
  private final Output<O> receiver;
  private final Breaker breaker;
  private final RowPipeline pipeline;
  private final ObjectSink sink;

  private final SubtaskHistory history;
  private final Event view = new Event();

  // The record that is being parsed.
  private Object record = "";
  private long timestamp;

  SubtaskParser(
      ParseInput<I> input,
      RowPlan<O> rows,
      boolean sideOutput,
      MetricGroup subtask,
      OperatorStateStore state,
      Output<O> receiver)
      throws Exception {
    this.input = input;
    this.rows = rows;
    this.receiver = receiver;
    plain = rows.isPlain();
    breaker = input.breaker().forFields(rows.plan().wantedFields()).newBreaker("");

    sink = new ObjectSink(rows.parsed());
    RejectCounter.Scope scope =
        sideOutput ? RejectCounter.Scope.STREAM_WITH_SIDE_OUTPUT : RejectCounter.Scope.STREAM;
    pipeline = new RowPipeline(rows.plan(), scope, sink, this, subtask);
    keyed = input instanceof ParseInput.Events<I> events && events.keyed();
    history = new SubtaskHistory(state, pipeline, keyed);
  }

  void snapshot() throws Exception {
    history.snapshot();
  }

  void accept(@Nullable I element, long elementTimestamp) {
    if (element == null) {
      return;
    }
    record = element;
    timestamp = elementTimestamp;
    pipeline.recordTime(timestamp);
    if (input instanceof ParseInput.Messages<I> messages) {
      byte[] bytes = messages.bytes().bytes(element);
      if (bytes != null) {
        cut(bytes);
      }
    } else if (input instanceof ParseInput.Rows<I> chained) {
      acceptRow(chained);
    } else {
      StreamEvent<?> event = (StreamEvent<?>) element;
      record = event.record();
      if (keyed) {
        pipeline.startKey(event.place().source());
      }
      EventCopy.of(event).replay(view, pipeline);
    }
  }

  /** A row must not vanish, as a blank line does, because of what one of its fields holds. */
  private void acceptRow(ParseInput.Rows<I> chained) {
    String text = chained.text(record);
    if (text == null) {
      rejectInput("the input has no field " + quote(chained.source()) + " to read");
      return;
    }
    byte[] bytes = text.getBytes(UTF_8);
    long before = pipeline.events();
    cut(bytes);
    boolean answered = pipeline.events() > before;
    if (!answered && chained.breaker().rule().cut().type() == BreakerType.NONE) {
      view.set(bytes, 0, bytes.length, 1, 0);
      pipeline.event(view);
    } else if (!answered) {
      rejectInput("the field " + quote(chained.source()) + " holds no event");
    }
  }

  private void rejectInput(String why) {
    Place nowhere = new Place("", Place.UNKNOWN, Place.UNKNOWN);
    pipeline.reject(new Reject(record.toString(), Reason.NO_MATCH, why, nowhere));
  }

  private void cut(byte[] bytes) {
    breaker.cutWhole(bytes, 0, bytes.length, pipeline);
  }

  @Override
  public void addFields(Event event) {
    for (int i = 0; i < rows.given().size(); i++) {
      InputField field = rows.given().get(i);
      give(field.name(), field.get(record), event.fields());
    }
  }

  private static void give(String name, @Nullable Object value, Fields fields) {
    if (value instanceof Map<?, ?> map) {
      map.forEach((key, values) -> give(String.valueOf(key), values, fields));
    } else {
      InputField.eachText(value, text -> fields.add(name, text));
    }
  }

  @Override
  public void row(Event event) {
    emit(false);
  }

  @Override
  public void reject(Reject reject, @Nullable Event event) {
    receiver.reject(reject, timestamp);
  }

  @Override
  public void rejectRow(Reject reject) {
    emit(true);
  }

  @SuppressWarnings("unchecked") // The layout is that of O.
  private void emit(boolean reject) {
    @Nullable Object[] columns = sink.values();
    @Nullable Object[] fields = columns;
    if (!plain) {
      fields = new Object[rows.slots().size()];
      for (int i = 0; i < fields.length; i++) {
        fields[i] = rows.slots().get(i).value(columns, record, reject);
      }
    }
    Object result = rows.layout().build(fields);
    if (result instanceof Row row && record instanceof Row change) {
      row.setKind(change.getKind());
    }
    receiver.row(
        (O) result,
        rows.timeColumn() != RowPlan.NONE && columns[rows.timeColumn()] instanceof Instant time
            ? time.toEpochMilli()
            : timestamp);
  }
}
