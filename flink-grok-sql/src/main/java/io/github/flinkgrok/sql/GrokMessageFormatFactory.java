package io.github.flinkgrok.sql;

import static java.util.stream.Collectors.toUnmodifiableMap;
import static java.util.stream.Collectors.toUnmodifiableSet;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.OptionCatalog;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.parse.plan.Binding;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.parse.plan.RowTimeSources;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.Projection;
import org.apache.flink.table.connector.format.DecodingFormat;
import org.apache.flink.table.connector.format.ProjectableDecodingFormat;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DeserializationFormatFactory;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RowType;

/** {@code 'format' = 'grok'} for Kafka, and any other connector that hands over messages. */
@Internal
public final class GrokMessageFormatFactory implements DeserializationFormatFactory {
  @Override
  public String factoryIdentifier() {
    return GrokFormatFactory.IDENTIFIER;
  }

  /**
   * A connector refuses every key that is not listed here, and a map stands for all keys below its
   * own. The spec checks them, before the connector does.
   */
  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return OptionCatalog.keyStems().stream()
        .map(stem -> ConfigOptions.key(stem).mapType().noDefaultValue())
        .collect(toUnmodifiableSet());
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of();
  }

  @Override
  public DecodingFormat<DeserializationSchema<RowData>> createDecodingFormat(
      DynamicTableFactory.Context context, ReadableConfig formatOptions) {
    Map<String, String> options =
        formatOptions.toMap().entrySet().stream()
            .collect(toUnmodifiableMap(each -> "grok." + each.getKey(), Map.Entry::getValue));
    ResolvedCatalogTable table = context.getCatalogTable();
    return new MessageFormat(
        ResolvedSpec.fromOptions(options, BreakerType.NONE),
        context.getObjectIdentifier().getObjectName(),
        RowTimeExpression.sources(table.getResolvedSchema()),
        KeyColumns.readWith(options, table.getOptions()));
  }

  /** Binds late, because only the connector knows which of the table's columns are the format's. */
  private record MessageFormat(
      ResolvedSpec spec, String table, RowTimeSources rowTime, Optional<KeyColumns> keyColumns)
      implements ProjectableDecodingFormat<DeserializationSchema<RowData>> {

    @Override
    public DeserializationSchema<RowData> createRuntimeDecoder(
        DynamicTableSource.Context context, DataType physicalType, int[][] projections) {
      RowType columns = (RowType) physicalType.getLogicalType();
      Optional<KeyColumns> key = keyColumns.filter(each -> each.are(columns));
      Binding binding =
          Binding.declared(columns)
              .with(key.map(each -> rowTime.renamed(each::formatName)).orElse(rowTime));
      Projection projection = Projection.of(projections);
      Plan plan = spec.bind(binding).project(projection.toTopLevelIndexes());
      return new MessageDecoder(
          new BoundSpec(spec.breaker(), plan),
          table,
          key.isPresent(),
          context.createTypeInformation(projection.project(physicalType)));
    }

    @Override
    public ChangelogMode getChangelogMode() {
      return ChangelogMode.insertOnly();
    }
  }
}
