package io.github.flinkgrok.sql;

import io.github.flinkgrok.files.read.LogTable;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsLimitPushDown;
import org.jspecify.annotations.Nullable;

/** A bounded {@code grok-files} table, whose readers stop at a query's LIMIT. */
class LimitedFilesTable extends GrokFilesTable implements SupportsLimitPushDown {
  LimitedFilesTable(LogTable declared, @Nullable Integer parallelism) {
    super(declared, parallelism);
  }

  @Override
  public void applyLimit(long limit) {
    pushDown = pushDown.withLimit(limit);
  }

  @Override
  public DynamicTableSource copy() {
    return copyTo(new LimitedFilesTable(declared, parallelism));
  }
}
