package io.github.flinkgrok.convert.tailpipe;

import static io.github.flinkgrok.convert.ddl.CreateTable.literal;
import static io.github.flinkgrok.event.Messages.quote;
import static java.util.Objects.requireNonNull;

import io.github.flinkgrok.convert.duckdb.DuckType;
import io.github.flinkgrok.convert.duckdb.Transforms;
import io.github.flinkgrok.convert.duckdb.Value;
import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.Globs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a table's {@code map_fields} and {@code column} blocks make of one source's fields. */
final class TableColumns {
  final Map<String, Value> columns = new LinkedHashMap<>();

  /**
   * The SQL of the errors that the parser does not find, such as a required column without a value.
   */
  final List<String> missing = new ArrayList<>();

  final Map<String, SpecException> refused = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private final Block table;
  private final SourceFields fields;
  private final Transforms transforms;
  private final Script script;

  TableColumns(Block table, SourceFields fields, Transforms transforms, Script script) {
    this.table = table;
    this.fields = fields;
    this.transforms = transforms;
    this.script = script;
  }

  /** The mapped fields in their order, then the other column blocks in theirs. */
  void add(List<String> fieldNames) {
    List<Block> labelled =
        table.inner("column").stream()
            .filter(block -> script.passes(() -> block.expect(script, List.of("name"))))
            .toList();
    Map<String, Block> blocks = Block.byName(labelled, "column", script);
    Set<String> names =
        new LinkedHashSet<>(fieldNames.stream().filter(new Globs(mapFields())::match).toList());
    // Parquet's readers take names that differ in letter case for one.
    names.removeIf(
        field ->
            !blocks.containsKey(field)
                && blocks.keySet().stream().anyMatch(field::equalsIgnoreCase));
    names.addAll(blocks.keySet());
    for (String name : names) {
      Block block = blocks.get(name);
      ConfigNode settings =
          block != null ? block.attributes() : ConfigNode.Entries.of(name, table.line(), List.of());
      try {
        columns.put(
            name, settings.line().check("column " + quote(name), () -> column(name, settings)));
      } catch (SpecException e) {
        script.refuse(e);
        refused.put(name, e);
      }
    }
    if (!names.contains(CommonColumns.TIMESTAMP)) {
      script.refuse(
          table
              .line()
              .refuse(
                  "The table " + quote(table.name()) + " has no tp_timestamp",
                  "Add column \"tp_timestamp\" { source = \"<the field with the time>\" }"));
    }
    // Stands in for a refused one, so that the rest can be checked.
    columns.putIfAbsent(CommonColumns.TIMESTAMP, Value.nullOf(DuckType.TIMESTAMP));
  }

  /** The globs of the fields that become columns. */
  List<String> mapFields() {
    return table
        .attributes()
        .get("map_fields")
        .map(list -> list.items().stream().map(this::glob).toList())
        .orElse(List.of("*"));
  }

  private String glob(ConfigNode glob) {
    if (glob.text().matches("(?s)!.*|.*[\\[{\\\\].*")) {
      script.refuse(
          glob.line()
              .refuse(
                  "The glob " + quote(glob.text()) + " has no translation",
                  "Write only * and ? in it, or list the names"));
      return "*";
    }
    return glob.text();
  }

  private Value column(String name, ConfigNode settings) {
    if (CommonColumns.isAutomatic(name)) {
      throw settings
          .line()
          .refuse(
              "The script sets the column " + quote(name) + " itself",
              "Give yours another name, or leave it out of map_fields");
    }
    script.passes(
        () ->
            settings.allowOnly(
                "type", "source", "transform", "required", "null_if", "description"));
    DuckType type = declaredType(name, settings);
    boolean required = name.equals(CommonColumns.TIMESTAMP) || settings.flag("required", false);
    Map<String, String> options = new HashMap<>();
    settings.get("null_if").ifPresent(text -> options.put("null-if", text.text()));
    ConfigNode transform = settings.filled("transform").orElse(null);
    if (transform != null && settings.filled("source").isPresent()) {
      throw transform
          .line()
          .refuse("The column " + quote(name) + " has a source and a transform", "Keep one");
    }
    Value value =
        transform == null
            ? field(name, settings, type, required, options)
            : transform
                .line()
                .check(
                    "the transform of " + quote(name),
                    () -> transformed(name, transform, type, options));
    if (required) {
      String error = "missing-required: column " + quote(name) + " has no value";
      missing.add("CASE WHEN %s IS NULL THEN %s END".formatted(value.sql(), literal(error)));
    }
    return value;
  }

  private static @Nullable DuckType declaredType(String name, ConfigNode settings) {
    DuckType common = CommonColumns.TYPES.get(name);
    ConfigNode written = settings.filled("type").orElse(null);
    if (written == null) {
      return common;
    }
    DuckType type =
        written.line().check("column " + quote(name), () -> DuckType.parse(written.text()));
    if (common != null && !common.element().equals(type.element())) {
      throw written
          .line()
          .refuse(
              "The column %s is %s, not %s".formatted(quote(name), common, type),
              "Remove its type, and cast in a transform");
    }
    return common != null ? common : type;
  }

  private Value field(
      String name,
      ConfigNode settings,
      @Nullable DuckType type,
      boolean required,
      Map<String, String> options) {
    Line line = settings.filled("source").orElse(settings).line();
    String written = settings.filled("source").map(ConfigNode::text).orElse(name);
    Optional<String> found = fields.find(written);
    if (found.isEmpty() && (required || type == null)) {
      throw fields.missing(written, line);
    } else if (found.isEmpty() && !fields.areSampled()) {
      script.note(
          line,
          "The layout has no field %s, so the column %s is NULL."
              .formatted(quote(written), quote(name)));
      return Value.nullOf(requireNonNull(type));
    }
    String field = found.orElse(written);
    DuckType target = type != null ? type : fields.type(field);
    // Flink SQL takes neither an interval nor the fraction of a TIME from a table.
    boolean inView = target.equals(DuckType.INTERVAL) || target.equals(DuckType.TIME);
    if (target.array() && found.isPresent() && !fields.mayHoldLists(field)) {
      // The parser would make a list of one NULL from the text of null_if.
      Value single = field(name, settings, target.element(), required, options);
      return transforms.convert(single, name, target);
    }
    return inView
        ? transforms.convert(
            fields.read(line, field, field, DuckType.VARCHAR, options), name, target)
        : fields.read(line, name, field, target, options);
  }

  private Value transformed(
      String name, ConfigNode transform, @Nullable DuckType type, Map<String, String> options) {
    Line line = transform.line();
    Transforms.FormattedField time =
        Transforms.asFormattedField(transform.text(), line).orElse(null);
    if (time != null && (type == null || type.equals(DuckType.TIMESTAMP))) {
      options.put("format", time.format());
      String field =
          fields.find(time.field()).orElseThrow(() -> fields.missing(time.field(), line));
      return fields.read(line, name, field, DuckType.TIMESTAMP, options);
    }
    return transforms.translate(transform.text(), line, fields.scope(line, options), name, type);
  }
}
