package io.github.flinkgrok.convert.tailpipe;

import static io.github.flinkgrok.convert.ddl.CreateTable.identifier;
import static io.github.flinkgrok.convert.ddl.CreateTable.literal;
import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.convert.duckdb.DuckType;
import io.github.flinkgrok.convert.duckdb.Transforms;
import io.github.flinkgrok.convert.duckdb.Value;
import io.github.flinkgrok.convert.script.Laterals;
import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.script.SourceTable;
import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One partition: a table over its logs, and a view that gives Tailpipe's columns for each line. */
final class Partition {
  private static final String TEXT = "COALESCE(s.`_raw`, s.`_unmatched_rows`)";

  /** What rotation adds to a name: a date and time, a number before the extension, or suffixes. */
  private static final String ROTATION_MARKS =
      "[._-]\\d{4}-?\\d\\d-?\\d\\d([T._-]?\\d+)*|(?<!\\d)\\.\\d+(?=\\.[A-Za-z])"
          + "|([._-](\\d+|gz|gzip|bz2|bzip2|xz|zstd?))+$";

  private final Block table;
  private final Block partition;
  private final FileSource source;
  private final Format format;
  private final Script script;
  private final String viewName;
  private final String logsName;
  private final SourceTable logs;
  private final Laterals laterals;
  private final Transforms transforms;
  private final String lineHash;
  private final Map<String, Value> columns;
  private final Map<String, SpecException> refusedColumns;
  private final List<String> missing;
  private final Optional<String> filter;

  Partition(Block table, Block partition, FileSource source, Format format, Script script) {
    script.passes(
        () -> table.attributes().allowOnly("format", "map_fields", "null_if", "description"));
    script.passes(
        () -> partition.attributes().allowOnly("filter", CommonColumns.INDEX, "description"));
    this.table = table;
    this.partition = partition;
    this.source = source;
    this.format = format;
    this.script = script;
    viewName = script.newName(String.join("_", partition.labels()));
    logsName = script.newName(viewName + "_logs");
    logs = new SourceTable(logsName, source.paths().stream().findFirst().orElse(""));
    source.layout().ifPresent(layout -> logs.fileLayout(layout.source(), source.fields()));
    logs.skipMissingFiles();
    laterals = new Laterals(script);
    transforms = new Transforms(laterals);

    Optional<String> nullIf = table.attributes().get("null_if").map(ConfigNode::text);
    SourceSample sample = new SourceSample(source, format.settings().line(), nullIf, script);
    Map<String, DuckType> types =
        new LinkedHashMap<>(format.configure(logs, source, sample, script));
    source.fields().forEach(field -> types.putIfAbsent(field, DuckType.VARCHAR));
    List<String> topLevel =
        types.keySet().stream().filter(field -> !sample.isNested(field)).toList();
    SourceFields fields = new SourceFields(logs, types, format, nullIf);
    TableColumns own = new TableColumns(table, fields, transforms, script);
    own.add(topLevel);
    columns = own.columns;
    refusedColumns = own.refused;
    missing = own.missing;
    lineHash = lineHash(fields);
    if (format.isSampled() && own.mapFields().stream().anyMatch(glob -> glob.matches(".*[*?].*"))) {
      missing.add(fields.unsampledError(topLevel, sample::holdsFields, own.mapFields()));
    }
    addCommonColumns();
    filter =
        partition
            .attributes()
            .filled("filter")
            .flatMap(each -> overColumns(each, DuckType.BOOLEAN))
            .map(Value::sql);
  }

  String name() {
    return partition.labels().get(1);
  }

  Line line() {
    return partition.line();
  }

  String viewName() {
    return viewName;
  }

  Map<String, Value> columns() {
    return columns;
  }

  boolean isFiltered() {
    return filter.isPresent();
  }

  /** What rotation leaves as it is. The path's fields, such as a host or a day, count. */
  private String lineHash(SourceFields fields) {
    List<String> parts = new ArrayList<>();
    for (String field : source.fields()) {
      parts.add(fields.read(line(), field, field, DuckType.VARCHAR, Map.of()).sql());
    }
    if (!parts.isEmpty()) {
      // A reject has no fields, so its folder stands for them.
      parts.add("CASE WHEN s.`_raw` IS NULL THEN REGEXP_REPLACE(s.`tp_file`, '[^/]*$', '') END");
    }
    parts.add("REGEXP_REPLACE(s.`tp_file_name`, " + literal(ROTATION_MARKS) + ", '')");
    parts.addAll(List.of("CAST(s.`_offset` AS STRING)", TEXT));
    return "MD5(CONCAT_WS('/', " + String.join(", ", parts) + "))";
  }

  private void addCommonColumns() {
    Consumer<Map<String, String>> addTexts =
        texts ->
            new TreeMap<>(texts)
                .forEach(
                    (name, sql) -> columns.putIfAbsent(name, new Value(sql, DuckType.VARCHAR)));
    addTexts.accept(
        Map.of(
            CommonColumns.ID,
            "s.`tp_place` || '-' || " + lineHash,
            CommonColumns.LOCATION,
            "s.`tp_file`",
            "tp_source_name",
            "s.`tp_file_name`",
            "tp_source_type",
            "'file'",
            "tp_table",
            literal(table.name()),
            "tp_partition",
            literal(name())));
    columns.put(
        CommonColumns.INGESTED,
        new Value("CAST(CURRENT_TIMESTAMP AS TIMESTAMP(6))", DuckType.TIMESTAMP));
    // Text, because Flink would name a DATE's folder by its number of days.
    String time = requireNonNull(columns.get(CommonColumns.TIMESTAMP)).sql();
    columns.put(
        CommonColumns.DATE, new Value("LEFT(CAST(" + time + " AS STRING), 10)", DuckType.VARCHAR));
    String index =
        partition
            .attributes()
            .filled(CommonColumns.INDEX)
            .flatMap(column -> overColumns(column, DuckType.VARCHAR))
            .or(() -> Optional.ofNullable(columns.get(CommonColumns.INDEX)))
            .map(value -> "COALESCE(NULLIF(" + value.sql() + ", ''), 'default')")
            .orElse("'default'");
    columns.put(CommonColumns.INDEX, new Value(index, DuckType.VARCHAR));
  }

  /** A partition's expressions read the table's columns, not the source's fields. */
  private Optional<Value> overColumns(ConfigNode expression, DuckType type) {
    Line line = expression.line();
    Transforms.Scope scope =
        name ->
            columns.entrySet().stream()
                .filter(column -> column.getKey().equalsIgnoreCase(name))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElseThrow(() -> missingColumn(name, line));
    return script.attempt(
        () ->
            line.check(
                expression.key(),
                () ->
                    transforms.translate(expression.text(), line, scope, expression.key(), type)));
  }

  /** For a refused column this is its own refusal, which is reported only once. */
  private SpecException missingColumn(String name, Line line) {
    return refusedColumns.getOrDefault(
        name,
        line.refuse(
            "The table has no column " + quote(name),
            "Name one of " + printable(String.join(", ", columns.keySet()))));
  }

  /** Writes the table over the logs, and the view. */
  void write() {
    for (String text : List.of("_raw", "_unmatched_rows", "_error")) {
      logs.column(line(), text, "STRING", Map.of());
    }
    logs.column(line(), "_offset", "BIGINT", Map.of());
    logs.otherColumn("tp_place", "STRING METADATA FROM 'row-id'");
    logs.otherColumn("tp_file", "STRING METADATA FROM 'file.path'");
    logs.otherColumn("tp_file_name", "STRING METADATA FROM 'file.name'");
    Stream.of(partition.attributes(), source.settings(), format.settings())
        .flatMap(settings -> settings.filled("description").stream())
        .forEach(description -> logs.comment(description.text()));
    script.add(logs.sql());
    List<String> tables = new ArrayList<>(List.of(identifier(logsName)));
    for (String path : source.paths().stream().skip(1).toList()) {
      tables.add(identifier(script.newName(logsName)));
      script.add(
          "CREATE TABLE %s WITH ('path' = %s) LIKE %s;\n"
              .formatted(tables.get(tables.size() - 1), literal(path), tables.get(0)));
    }
    String from =
        tables.size() == 1
            ? tables.get(0)
            : tables.stream().collect(joining(" UNION ALL SELECT * FROM ", "(SELECT * FROM ", ")"));
    script.add(
        "CREATE VIEW %s AS\nSELECT\n%s\nFROM %s AS s%s;\n"
            .formatted(
                identifier(viewName), Script.wrapped(selectList(), "  "), from, laterals.sql()));
  }

  private List<String> selectList() {
    List<String> items = new ArrayList<>();
    columns.forEach((name, value) -> items.add(Script.named(value.sql(), name)));
    items.add(lineHash + " AS `tp_line`");
    items.add("s.`tp_place`");
    items.add("s.`tp_file`");
    items.add("s.`_offset` AS `tp_offset`");
    items.add(TEXT + " AS `tp_text`");
    items.add(
        Stream.of(List.of("s.`_error`"), transforms.errors(), missing)
            .flatMap(List::stream)
            .collect(joining(",\n    ", "COALESCE(", ") AS `tp_error`")));
    filter.ifPresent(sql -> items.add(sql + " AS `tp_kept`"));
    return items;
  }
}
