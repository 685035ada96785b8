package io.github.flinkgrok.sql.stream;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.breaker.settings.BreakerSettings;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.sql.BoundSpec;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.FactoryUtil;

/** {@code 'connector' = 'grok-stream'}. */
@Internal
public final class GrokStreamFactory implements DynamicTableSourceFactory {
  private static final String GROK_PREFIX = "grok.";
  private static final String WATERMARK_PREFIX = "scan.watermark.";

  static final ConfigOption<String> CONNECTOR =
      ConfigOptions.key("input.connector")
          .stringType()
          .noDefaultValue()
          .withDescription("The connector that reads the messages. It takes all 'input.' options.");

  static final ConfigOption<String> JOIN_BY =
      ConfigOptions.key("input.join-by")
          .stringType()
          .noDefaultValue()
          .withDescription(
              "The metadata, or 'key', by which lines are joined, with commas between.");

  @Override
  public String factoryIdentifier() {
    return "grok-stream";
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of(CONNECTOR);
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of(JOIN_BY);
  }

  @Override
  public DynamicTableSource createDynamicTableSource(Context context) {
    ResolvedCatalogTable table = context.getCatalogTable();
    if (table.isPartitioned()) {
      throw new SpecException("A grok-stream table has no PARTITIONED BY.");
    }
    new TreeSet<>(table.getOptions().keySet()).forEach(GrokStreamFactory::refuseMisplaced);
    FactoryUtil.TableFactoryHelper helper = FactoryUtil.createTableFactoryHelper(this, context);
    helper.validateExcept(GROK_PREFIX, InputConnector.PREFIX);

    ResolvedSpec spec = resolve(BoundSpec.grokOptions(table));
    Plan plan = spec.bind(BoundSpec.binding(table));
    List<String> joinBy =
        helper.getOptions().getOptional(JOIN_BY).stream()
            .flatMap(list -> Stream.of(list.split("[,;]", -1)))
            .map(String::strip)
            .distinct()
            .toList();
    if (StreamPlan.joinsLines(spec.breaker())) {
      checkJoining(spec.breaker(), plan);
    } else if (!joinBy.isEmpty()) {
      throw new SpecException(
          "Option 'input.join-by' has no effect, because this breaker joins no lines. Remove it, or"
              + " set 'grok.breaker' to one such as stack-trace.");
    }
    return new GrokStreamTable(InputConnector.create(context, joinBy), spec.breaker(), plan);
  }

  /** A message is one event by default, but a container runtime's line may be a part of one. */
  private static ResolvedSpec resolve(Map<String, String> options) {
    ResolvedSpec spec = ResolvedSpec.fromOptions(options, BreakerType.NONE);
    return StreamPlan.hasPartialLines(spec.breaker())
        ? ResolvedSpec.fromOptions(options, BreakerType.LINE)
        : spec;
  }

  private static void checkJoining(BreakerSpec breaker, Plan plan) {
    String charset = breaker.decoding().charset();
    if (!new String(new byte[] {'\n'}, Charset.forName(charset)).equals("\n")) {
      throw new SpecException(
          "grok-stream cannot join messages in %s, whose line end is not the byte LF."
              .formatted(charset));
    }
    if (readsHeader(breaker.rule().cut()) && StreamPlan.hasRowTime(plan)) {
      throw new SpecException(
          "grok-stream makes watermarks before it joins lines, and a row under a header cannot be"
              + " read there. Name the columns in 'grok.breaker.column-names', put the WATERMARK on"
              + " a metadata column, or read files with grok-files.");
    }
  }

  private static boolean readsHeader(BreakerSettings cut) {
    return cut instanceof BreakerSettings.Header
        || (cut instanceof BreakerSettings.Csv csv && csv.columnNames().isEmpty());
  }

  private static void refuseMisplaced(String key) {
    if (key.startsWith(InputConnector.PREFIX + WATERMARK_PREFIX)) {
      throw new SpecException(
          "Option %s belongs to the table's own WATERMARK. Write it without 'input.'."
              .formatted(quote(key)));
    }
    if (key.equals(FactoryUtil.FORMAT.key())) {
      throw new SpecException("Remove the option 'format': grok-stream always reads with grok.");
    }
    boolean known =
        key.equals(FactoryUtil.CONNECTOR.key())
            || key.equals(FactoryUtil.PROPERTY_VERSION.key())
            || Stream.of(GROK_PREFIX, InputConnector.PREFIX, WATERMARK_PREFIX)
                .anyMatch(key::startsWith);
    if (!known) {
      throw new SpecException(
          "Unknown option %s. If it is the input connector's, write %s."
              .formatted(quote(key), quote(InputConnector.PREFIX + key)));
    }
  }
}
