package io.github.flinkgrok.files.source;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.files.read.LogSplit;
import io.github.flinkgrok.files.read.LogTable;
import io.github.flinkgrok.row.RowOutput;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.java.typeutils.ResultTypeQueryable;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.jspecify.annotations.Nullable;

/**
 * The source of {@code grok-files}. It gives timestamps and watermarks itself, so Flink gets it
 * with {@code WatermarkStrategy.noWatermarks()}.
 *
 * <p>It cannot be Flink's {@code FileSource}, which keeps only two numbers of a split, knows files
 * by their paths, and leaves watermarks to each reader.
 */
@Internal
public final class LogFileSource<T>
    implements Source<T, LogSplit, SourceState>, ResultTypeQueryable<T> {
  private static final long serialVersionUID = 1L;

  private final LogTable table;
  private final RowOutput.Factory<T> rows;
  private final TypeInformation<T> type;
  private final @Nullable WatermarkStrategy<T> watermarks;

  /**
   * @param watermarks null if rows have no event time
   */
  public LogFileSource(
      LogTable table,
      RowOutput.Factory<T> rows,
      TypeInformation<T> type,
      @Nullable WatermarkStrategy<T> watermarks) {
    if (watermarks != null && watermarks.getAlignmentParameters().isEnabled()) {
      throw new SpecException(
          "Watermark alignment is not supported for files, whose watermark waits for unread ones.");
    }
    this.table = table;
    this.rows = rows;
    this.type = type;
    this.watermarks = watermarks;
  }

  @Override
  public Boundedness getBoundedness() {
    return table.files().monitorInterval() == null
        ? Boundedness.BOUNDED
        : Boundedness.CONTINUOUS_UNBOUNDED;
  }

  @Override
  public SourceReader<T, LogSplit> createReader(SourceReaderContext context) {
    return new LogSourceReader<>(context, table, rows.create(table.rowType()), watermarks);
  }

  @Override
  public SplitEnumerator<LogSplit, SourceState> createEnumerator(
      SplitEnumeratorContext<LogSplit> context) {
    return restoreEnumerator(context, SourceState.INITIAL);
  }

  @Override
  public SplitEnumerator<LogSplit, SourceState> restoreEnumerator(
      SplitEnumeratorContext<LogSplit> context, SourceState state) {
    return new LogEnumerator(context, table, state);
  }

  @Override
  public SimpleVersionedSerializer<LogSplit> getSplitSerializer() {
    return Serializers.ofSplits(table.breaker());
  }

  @Override
  public SimpleVersionedSerializer<SourceState> getEnumeratorCheckpointSerializer() {
    return Serializers.ofState(table.breaker());
  }

  @Override
  public TypeInformation<T> getProducedType() {
    return type;
  }
}
