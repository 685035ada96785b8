package io.github.flinkgrok.files;

import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.parse.Plan;
import java.io.IOException;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.table.data.RowData;

/** Reads whole log files, compressed or not, as the rows of a table. */
public final class GrokBulkFormat implements BulkFormat<RowData, FileSourceSplit> {
  private static final long serialVersionUID = 1L;

  private final BreakerSpec breaker;
  private final Plan plan;
  private final TypeInformation<RowData> type;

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
    RowDataSink sink = new RowDataSink(plan.rowType());
    return LogFileReader.open(split, breaker, plan, sink, sink::row);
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
}
