package io.github.flinkgrok.files;

import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.parse.Plan;
import java.io.IOException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Reads whole log files, compressed or not, as the rows of a table. */
public final class GrokBulkFormat implements BulkFormat<RowData, FileSourceSplit> {
  private static final long serialVersionUID = 1L;

  private final BreakerSpec breaker;
  private final Plan plan;
  private final TypeInformation<RowData> type;

  /** What the last reader has left for the next. */
  private transient @Nullable LogFiles<RowData> idle;

  /**
   * @param type that of the plan's rows
   */
  public GrokBulkFormat(BreakerSpec breaker, Plan plan, TypeInformation<RowData> type) {
    this.breaker = breaker;
    this.plan = plan;
    this.type = type;
  }

  @Override
  public Reader<RowData> createReader(Configuration config, FileSourceSplit split)
      throws IOException {
    LogFiles<RowData> files = takeIdle();
    return files.open(split, () -> giveBack(files));
  }

  @Override
  public Reader<RowData> restoreReader(Configuration config, FileSourceSplit split)
      throws IOException {
    return createReader(config, split);
  }

  /**
   * Flink would cut a file at the blocks of its file system, knowing nothing of events, headers or
   * compression under a plain name.
   */
  @Override
  public boolean isSplittable() {
    return false;
  }

  @Override
  public TypeInformation<RowData> getProducedType() {
    return type;
  }

  private synchronized LogFiles<RowData> takeIdle() {
    LogFiles<RowData> files = idle;
    idle = null;
    if (files != null) {
      return files;
    }
    RowDataSink sink = new RowDataSink(plan.rowType());
    return new LogFiles<>(breaker, plan, sink, sink::row);
  }

  private synchronized void giveBack(LogFiles<RowData> files) {
    idle = files;
  }
}
