package io.github.flinkgrok.sql;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.files.FileOptions;
import io.github.flinkgrok.files.read.LogTable;
import io.github.flinkgrok.parse.plan.Plan;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.flink.annotation.Internal;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.FactoryUtil;

/** {@code 'connector' = 'grok-files'}. */
@Internal
public final class GrokFilesFactory implements DynamicTableSourceFactory {
  private static final String GROK_PREFIX = "grok.";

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
    return new GrokFilesTable(
        LogTable.of(files, spec, plan),
        helper.getOptions().getOptional(FactoryUtil.SOURCE_PARALLELISM).orElse(null));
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
