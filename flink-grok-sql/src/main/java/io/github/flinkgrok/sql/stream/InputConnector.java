package io.github.flinkgrok.sql.stream;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.ResolvedCatalogTable;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsReadingMetadata;
import org.apache.flink.table.connector.source.abilities.SupportsWatermarkPushDown;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** The connector that {@code input.connector} names, set up to give raw messages. Immutable. */
final class InputConnector {
  static final String PREFIX = "input.";

  private static final String RAW = "raw";
  private static final List<String> FORMAT_OPTIONS = List.of("format", "value.format");

  private final ScanTableSource source;
  private final ResolvedSchema columns;
  private final List<String> joinBy;

  private InputConnector(ScanTableSource source, ResolvedSchema columns, List<String> joinBy) {
    this.source = source;
    this.columns = columns;
    this.joinBy = joinBy;
  }

  static InputConnector create(DynamicTableFactory.Context context, List<String> joinBy) {
    Map<String, String> options = withoutPrefix(context.getCatalogTable().getOptions());
    String name = Objects.requireNonNull(options.get(FactoryUtil.CONNECTOR.key()));
    DynamicTableSourceFactory factory = discover(name, context.getClassLoader());
    Set<String> supported =
        Stream.concat(factory.requiredOptions().stream(), factory.optionalOptions().stream())
            .map(ConfigOption::key)
            .collect(Collectors.toSet());
    askForRawMessages(options, supported);
    List<String> names = new ArrayList<>(List.of(MessageLayout.MESSAGE));
    if (joinBy.contains(MessageLayout.KEY) && supported.contains("key.format")) {
      askForRawKeys(options, supported);
      names.add(MessageLayout.KEY);
    }
    ResolvedSchema columns =
        ResolvedSchema.physical(names, Collections.nCopies(names.size(), DataTypes.BYTES()));

    if (!(createSource(factory, options, columns, context) instanceof ScanTableSource source)
        || !source.getChangelogMode().containsOnly(RowKind.INSERT)) {
      throw new SpecException(
          "The input connector %s is no insert-only scan source, which grok-stream needs."
              .formatted(quote(name)));
    }
    InputConnector input = new InputConnector(source, columns, joinBy);
    joinBy.forEach(input::checkJoinKey);
    return input;
  }

  Map<String, DataType> readableMetadata() {
    return source instanceof SupportsReadingMetadata reader
        ? reader.listReadableMetadata()
        : Map.of();
  }

  /** The layout of its rows, for a table that selects these metadata. */
  MessageLayout layout(List<String> selectedMetadata) {
    Map<String, DataType> metadata = new LinkedHashMap<>(readableMetadata());
    metadata
        .keySet()
        .removeIf(
            key ->
                !selectedMetadata.contains(key)
                    && !joinBy.contains(key)
                    && !MessageLayout.ALWAYS_READ.contains(key));
    return new MessageLayout(columns.getColumnNames(), metadata, selectedMetadata, joinBy);
  }

  /**
   * @param watermarks null if the query needs none
   */
  InputScan scan(
      MessageLayout layout,
      @Nullable WatermarkStrategy<RowData> watermarks,
      ScanTableSource.ScanContext context) {
    ScanTableSource copy = (ScanTableSource) source.copy();
    if (copy instanceof SupportsReadingMetadata reader) {
      reader.applyReadableMetadata(layout.metadataKeys(), DataTypes.of(layout.rowType()));
    }
    WatermarkStrategy<RowData> unapplied = watermarks;
    if (watermarks != null && copy instanceof SupportsWatermarkPushDown partitioned) {
      partitioned.applyWatermark(watermarks);
      unapplied = null;
    }
    return new InputScan(
        copy.getScanRuntimeProvider(context),
        context.createTypeInformation(layout.rowType()),
        unapplied);
  }

  private static Map<String, String> withoutPrefix(Map<String, String> tableOptions) {
    Map<String, String> options = new HashMap<>();
    tableOptions.forEach(
        (key, value) -> {
          if (key.startsWith(PREFIX) && !key.equals(GrokStreamFactory.JOIN_BY.key())) {
            options.put(key.substring(PREFIX.length()), value);
          }
        });
    return options;
  }

  private static DynamicTableSourceFactory discover(String name, ClassLoader classes) {
    try {
      return FactoryUtil.discoverFactory(classes, DynamicTableSourceFactory.class, name);
    } catch (ValidationException e) {
      throw new ValidationException(
          "Option 'input.connector' is %s, but no source connector of that name is on the class path."
              .formatted(quote(name)),
          e);
    }
  }

  /** Another format would find no field for the column, and make every message a tombstone. */
  private static void askForRawMessages(Map<String, String> options, Set<String> supported) {
    for (String key : FORMAT_OPTIONS) {
      if (!options.getOrDefault(key, RAW).equals(RAW)) {
        throw new SpecException(
            ("Remove the option %s: grok-stream reads raw, insert-only messages. For a shipper's"
                    + " JSON, set 'grok.envelope' = 'json'.")
                .formatted(quote(PREFIX + key)));
      }
    }
    if (FORMAT_OPTIONS.stream().noneMatch(options::containsKey)) {
      FORMAT_OPTIONS.stream()
          .filter(supported::contains)
          .findFirst()
          .ifPresent(key -> options.put(key, RAW));
    }
  }

  private static void askForRawKeys(Map<String, String> options, Set<String> supported) {
    options.put("key.format", RAW);
    options.put("key.fields", MessageLayout.KEY);
    if (supported.contains("value.fields-include")) {
      options.put("value.fields-include", "EXCEPT_KEY");
    }
  }

  private static DynamicTableSource createSource(
      DynamicTableSourceFactory factory,
      Map<String, String> options,
      ResolvedSchema columns,
      DynamicTableFactory.Context context) {
    try {
      return FactoryUtil.createDynamicTableSource(
          factory,
          context.getObjectIdentifier(),
          new ResolvedCatalogTable(context.getCatalogTable().getOrigin().copy(options), columns),
          withoutPrefix(context.getEnrichmentOptions()),
          context.getConfiguration(),
          context.getClassLoader(),
          context.isTemporary());
    } catch (ValidationException e) {
      throw new ValidationException(
          ("The input connector %s cannot give insert-only, raw messages with these options. The"
                  + " cause names them without their prefix 'input.'.")
              .formatted(quote(factory.factoryIdentifier())),
          e.getCause());
    }
  }

  private void checkJoinKey(String name) {
    Set<String> usable = new TreeSet<>(columns.getColumnNames());
    usable.remove(MessageLayout.MESSAGE);
    readableMetadata()
        .forEach(
            (key, type) -> {
              if (!type.getLogicalType().is(LogicalTypeFamily.CONSTRUCTED)) {
                usable.add(key);
              }
            });
    if (!usable.contains(name)) {
      throw new SpecException(
          ("Option 'input.join-by' names %s. It takes 'key' if the input connector has message"
                  + " keys, and these of its metadata: %s. For a key of a shipper's JSON, set"
                  + " 'grok.envelope.key'.")
              .formatted(quote(name), usable));
    }
  }
}
