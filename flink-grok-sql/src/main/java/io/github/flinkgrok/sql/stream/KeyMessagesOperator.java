package io.github.flinkgrok.sql.stream;

import io.github.flinkgrok.datastream.OperatorFactory;
import java.util.List;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;

/** Prepares each message for the shuffle, as one of {@link KeyedMessages}. */
final class KeyMessagesOperator extends MessageOperator {
  private static final long serialVersionUID = 1L;

  static final class Factory extends OperatorFactory<RowData, RowData> {
    private static final long serialVersionUID = 1L;

    private final StreamPlan plan;
    private final boolean bounded;

    Factory(StreamPlan plan, boolean bounded) {
      this.plan = plan;
      this.bounded = bounded;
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

  private final LinePreview preview;

  /** Whether the watermarks, or the rows of rejects, need the lines' times. */
  private final boolean needsTimes;

  private KeyMessagesOperator(Factory settings, StreamOperatorParameters<RowData> parameters) {
    super(settings.plan, settings.bounded, parameters);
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
  List<RowData> process(StreamRecord<RowData> element, byte[] bytes, String partition, String key) {
    RowData message = element.getValue();
    List<RowData> rows = List.of();
    if (needsTimes) {
      preview.rowTimes.turnTo(partition);
      rows = preview.rows(message, bytes, element.getTimestamp(), key);
    }
    output.collect(
        stamped(
            KeyedMessages.of(message, key, preview.rowTimes.current()), element.getTimestamp()));
    return rows;
  }
}
