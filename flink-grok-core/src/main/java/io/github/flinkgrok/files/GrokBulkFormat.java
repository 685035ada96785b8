package io.github.flinkgrok.files;

import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.files.read.WholeFileReader;
import io.github.flinkgrok.parse.plan.Plan;
import java.io.IOException;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Reads whole log files, compressed or not, as the rows of a table. */
@Internal
public final class GrokBulkFormat implements BulkFormat<RowData, FileSourceSplit> {
  private static final long serialVersionUID = 1L;

  private final BreakerSpec breaker;
  private final Plan plan;
  private final TypeInformation<RowData> type;

  /** What the last reader has left for the next. */
  private transient WholeFileReader.@Nullable Tools idle;

  /**
   * @param type that of the plan's rows
   */
  public GrokBulkFormat(BreakerSpec breaker, Plan plan, TypeInformation<RowData> type) {
    this.breaker = breaker.forFields(plan.wantedFields());
    this.plan = plan;
    this.type = type;
  }

  @Override
  public Reader<RowData> createReader(Configuration config, FileSourceSplit split)
      throws IOException {
    WholeFileReader.Tools tools = takeIdle();
    return WholeFileReader.open(split, tools, () -> giveBack(tools));
  }

  @Override
  public Reader<RowData> restoreReader(Configuration config, FileSourceSplit split)
      throws IOException {
    return createReader(config, split);
  }

  private synchronized WholeFileReader.Tools takeIdle() {
    WholeFileReader.Tools tools = idle;
    idle = null;
    return tools != null ? tools : new WholeFileReader.Tools(breaker, plan);
  }

  private synchronized void giveBack(WholeFileReader.Tools tools) {
    idle = tools;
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
}
