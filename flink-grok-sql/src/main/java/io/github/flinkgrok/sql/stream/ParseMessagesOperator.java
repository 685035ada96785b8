package io.github.flinkgrok.sql.stream;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.envelope.EnvelopeKeyReader;
import io.github.flinkgrok.row.RejectCounter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Parses each message on its own, for a breaker that joins no lines. */
final class ParseMessagesOperator extends MessageOperator implements BoundedOneInput {
  private static final long serialVersionUID = 1L;

  static final class Factory extends MessageOperator.Factory {
    private static final long serialVersionUID = 1L;

    Factory(StreamPlan plan, boolean bounded) {
      super(plan, bounded);
    }

    @Override
    protected ParseMessagesOperator create(StreamOperatorParameters<RowData> parameters) {
      return new ParseMessagesOperator(this, parameters);
    }

    @Override
    public Class<ParseMessagesOperator> getStreamOperatorClass(ClassLoader classes) {
      return ParseMessagesOperator.class;
    }
  }

  private final Breaker breaker;
  private final @Nullable EnvelopeKeyReader envelopeKeys;
  private final MessagePipeline pipeline;
  private final LastRowTimes rowTimes;
  private final List<RowData> rows = new ArrayList<>();
  private long timestamp;

  private ParseMessagesOperator(Factory settings, StreamOperatorParameters<RowData> parameters) {
    super(settings, parameters);
    breaker = plan.breaker().newBreaker("");
    envelopeKeys =
        plan.breaker().decoding().envelopeKeys().isEmpty() ? null : plan.breaker().newKeyReader();
    // A reject's row has a time of its own only if that comes from the metadata.
    Consumer<RowData> rejectRows =
        StreamPlan.hasRowTime(plan.columns()) ? this::emit : this::emitTimed;
    pipeline =
        new MessagePipeline(
            plan, RejectCounter.Scope.STREAM, getMetricGroup(), this::emitTimed, rejectRows);
    rowTimes = new LastRowTimes(pipeline.events);
  }

  @Override
  LastRowTimes rowTimes() {
    return rowTimes;
  }

  @Override
  List<RowData> process(StreamRecord<RowData> message, byte[] bytes, String partition) {
    rows.clear();
    timestamp = message.getTimestamp();
    rowTimes.turnTo(partition);
    String key = envelopeKeys == null ? partition : partition + '/' + envelopeKeys.keyOf(bytes);
    pipeline.turnTo(message.getValue(), timestamp, key);
    breaker.cutWhole(bytes, 0, bytes.length, pipeline.events);
    return rows;
  }

  private void emitTimed(RowData row) {
    rows.add(row);
    emit(row);
  }

  private void emit(RowData row) {
    output.collect(stamped(row, timestamp));
  }

  @Override
  public void endInput() {
    pipeline.events.endRange("the input");
  }
}
