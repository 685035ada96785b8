package io.github.flinkgrok.sql;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.files.GrokBulkFormat;
import io.github.flinkgrok.parse.plan.Plan;
import java.util.Set;
import org.apache.flink.annotation.Internal;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.table.factories.BulkReaderFormatFactory;
import org.apache.flink.connector.file.table.format.BulkDecodingFormat;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.Projection;
import org.apache.flink.table.connector.format.ProjectableDecodingFormat;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.types.DataType;

/** {@code 'format' = 'grok'} for the {@code filesystem} connector. */
@Internal
public final class GrokFormatFactory implements BulkReaderFormatFactory {
  static final String IDENTIFIER = "grok";

  @Override
  public String factoryIdentifier() {
    return IDENTIFIER;
  }

  /** The keys are open-ended, so the spec checks them. The connector lets them all through. */
  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of();
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of();
  }

  @Override
  public BulkDecodingFormat<RowData> createDecodingFormat(
      DynamicTableFactory.Context context, ReadableConfig formatOptions) {
    return new FileFormat(BoundSpec.ofTable(context.getCatalogTable(), BreakerType.LINE));
  }

  /** Immutable, because all copies of a source share it. */
  private record FileFormat(BoundSpec table)
      implements BulkDecodingFormat<RowData>,
          ProjectableDecodingFormat<BulkFormat<RowData, FileSourceSplit>> {

    @Override
    public BulkFormat<RowData, FileSourceSplit> createRuntimeDecoder(
        DynamicTableSource.Context context, DataType physicalType, int[][] projections) {
      Projection projection = Projection.of(projections);
      Plan plan = table.plan().project(projection.toTopLevelIndexes());
      return new GrokBulkFormat(
          table.breaker(), plan, context.createTypeInformation(projection.project(physicalType)));
    }

    @Override
    public ChangelogMode getChangelogMode() {
      return ChangelogMode.insertOnly();
    }
  }
}
