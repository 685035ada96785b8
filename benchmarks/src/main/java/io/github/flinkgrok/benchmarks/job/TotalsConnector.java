package io.github.flinkgrok.benchmarks.job;

import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.sink.DynamicTableSink;
import org.apache.flink.table.connector.sink.SinkV2Provider;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.DynamicTableSinkFactory;

/** {@code 'connector' = 'totals'}: {@link Totals#sink} for SQL. It sums a BIGINT {@code bytes}. */
public final class TotalsConnector implements DynamicTableSinkFactory {
  @Override
  public String factoryIdentifier() {
    return "totals";
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of();
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of();
  }

  @Override
  public DynamicTableSink createDynamicTableSink(DynamicTableFactory.Context context) {
    return new TableSink(
        context.getCatalogTable().getResolvedSchema().getColumnNames().indexOf("bytes"));
  }

  private record TableSink(int summed) implements DynamicTableSink {
    @Override
    public ChangelogMode getChangelogMode(ChangelogMode requested) {
      return ChangelogMode.insertOnly();
    }

    @Override
    public SinkRuntimeProvider getSinkRuntimeProvider(DynamicTableSink.Context context) {
      int column = summed;
      return SinkV2Provider.of(
          Totals.sink(
              (RowData row) -> column < 0 || row.isNullAt(column) ? 0 : row.getLong(column)));
    }

    @Override
    public DynamicTableSink copy() {
      return this;
    }

    @Override
    public String asSummaryString() {
      return "totals";
    }
  }
}
