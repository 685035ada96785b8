package io.github.flinkgrok.sql;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.files.FileMetadata;
import io.github.flinkgrok.files.FileOptions;
import io.github.flinkgrok.files.pruning.FileSelection;
import io.github.flinkgrok.files.read.LogTable;
import io.github.flinkgrok.parse.plan.Plan;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.flink.annotation.Internal;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.FactoryUtil;

/** {@code 'connector' = 'grok-files'}. */
@Internal
public final class GrokFilesFactory implements DynamicTableSourceFactory {
  private static final String GROK_PREFIX = "grok.";

  private static final ConfigOption<Boolean> PUSH_DOWN =
      ConfigOptions.key("source.push-down")
          .booleanType()
          .defaultValue(true)
          .withDescription(
              "Whether a bounded read leaves out what a query's WHERE or LIMIT does not need.");

  @Override
  public String factoryIdentifier() {
    return "grok-files";
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of(FileOptions.PATH);
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of(
        FileOptions.LAYOUT,
        FileOptions.PATH_FIELD,
        FileOptions.MONITOR_INTERVAL,
        FileOptions.START_AT,
        FileOptions.QUIET_PERIOD,
        FileOptions.SPLIT_SIZE,
        FileOptions.SKIP_MISSING_FILES,
        PUSH_DOWN,
        FactoryUtil.SOURCE_PARALLELISM);
  }

  @Override
  public DynamicTableSource createDynamicTableSource(Context context) {
    ResolvedCatalogTable table = context.getCatalogTable();
    if (table.isPartitioned()) {
      throw new SpecException(
          "A grok-files table has no PARTITIONED BY. Capture the folders in 'file-layout', as in"
              + " 'day=%{DATA:day}/'.");
    }
    refuseUnknownKeys(table.getOptions().keySet());
    FactoryUtil.TableFactoryHelper helper = FactoryUtil.createTableFactoryHelper(this, context);
    helper.validateExcept(GROK_PREFIX);

    Map<String, String> grok = BoundSpec.grokOptions(table);
    ResolvedSpec spec = ResolvedSpec.fromOptions(grok, BreakerType.LINE);
    FileOptions files = FileOptions.read(helper.getOptions(), spec.library());
    Plan plan = spec.bind(BoundSpec.binding(table).withGivenFields(files.givenFields()));
    LogTable declared = LogTable.of(files, spec, plan);
    Integer parallelism =
        helper.getOptions().getOptional(FactoryUtil.SOURCE_PARALLELISM).orElse(null);
    if (files.monitorInterval() != null || !helper.getOptions().get(PUSH_DOWN)) {
      return new GrokFilesTable(declared, parallelism);
    }
    // Scans that take filters share a read less often, even if they use none of them.
    Map<String, FileMetadata> metadata = metadataColumns(table);
    return FileSelection.columns(plan, metadata).isEmpty()
        ? new LimitedFilesTable(declared, parallelism)
        : new FilteredFilesTable(declared, parallelism, metadata);
  }

  private static Map<String, FileMetadata> metadataColumns(ResolvedCatalogTable table) {
    Map<String, FileMetadata> columns = new HashMap<>();
    for (Column column : table.getResolvedSchema().getColumns()) {
      if (column instanceof Column.MetadataColumn metadata) {
        GrokFilesTable.metadataOf(metadata.getMetadataKey().orElse(column.getName()))
            .forEach(key -> columns.put(column.getName(), key));
      }
    }
    return columns;
  }

  /** Flink's own check lists every key, but not the nearest. It is left those that are Flink's. */
  private void refuseUnknownKeys(Set<String> keys) {
    Set<String> valid = new HashSet<>(Set.of("connector", "grok.pattern", "grok.regex"));
    requiredOptions().forEach(option -> valid.add(option.key()));
    optionalOptions().forEach(option -> valid.add(option.key()));
    for (String key : new TreeSet<>(keys)) {
      if (key.equals(FactoryUtil.FORMAT.key())) {
        throw new SpecException("Remove the option 'format': grok-files always reads with grok.");
      }
      if (!valid.contains(key) && !key.startsWith(GROK_PREFIX) && !key.startsWith("scan.")) {
        throw new SpecException(
            "Unknown option %s. The nearest valid key is '%s'."
                .formatted(quote(key), Messages.nearest(key, valid, 1).get(0)));
      }
    }
  }
}
