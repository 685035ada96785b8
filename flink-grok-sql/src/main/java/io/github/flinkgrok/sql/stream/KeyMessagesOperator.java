package io.github.flinkgrok.sql.stream;

import java.io.IOException;
import java.util.List;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;

/** Turns messages into {@link KeyedLines}, for the shuffle. */
final class KeyMessagesOperator extends MessageOperator {
  private static final long serialVersionUID = 1L;

  static final class Factory extends MessageOperator.Factory {
    private static final long serialVersionUID = 1L;

    Factory(StreamPlan plan, boolean bounded) {
      super(plan, bounded);
    }

    @Override
    protected KeyMessagesOperator create(StreamOperatorParameters<RowData> parameters) {
      return new KeyMessagesOperator(this, parameters);
    }

    @Override
    public Class<KeyMessagesOperator> getStreamOperatorClass(ClassLoader classes) {
      return KeyMessagesOperator.class;
    }
  }

  private final MessageLines lines;
  private final KeyedLines keyed;
  private final DataOutputSerializer scratch = new DataOutputSerializer(256);
  private final LinePreview preview;

  /** Whether the watermarks, or the rows of rejects, need the lines' times. */
  private final boolean needsTimes;

  private KeyMessagesOperator(Factory settings, StreamOperatorParameters<RowData> parameters) {
    super(settings, parameters);
    lines = new MessageLines(plan.breaker());
    keyed = new KeyedLines(plan.layout());
    preview = new LinePreview(plan);
    needsTimes =
        plan.watermarked()
            || (plan.columns().rejectsReceived() && StreamPlan.hasRowTime(plan.columns()));
  }

  @Override
  LastRowTimes rowTimes() {
    return preview.rowTimes;
  }

  @Override
  List<RowData> process(StreamRecord<RowData> element, byte[] bytes, String partition)
      throws IOException {
    RowData message = element.getValue();
    long timestamp = element.getTimestamp();
    preview.start(message, timestamp, partition);
    for (InputLine line : lines.of(bytes, plan.layout().source(message, partition))) {
      if (needsTimes) {
        preview.add(line);
      }
      output.collect(
          stamped(keyed.row(message, line, preview.rowTimes.current(), scratch), timestamp));
    }
    return preview.rows();
  }
}
