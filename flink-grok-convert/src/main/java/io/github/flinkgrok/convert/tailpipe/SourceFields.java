package io.github.flinkgrok.convert.tailpipe;

import static io.github.flinkgrok.convert.ddl.CreateTable.identifier;
import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.duckdb.DuckType;
import io.github.flinkgrok.convert.duckdb.Transforms;
import io.github.flinkgrok.convert.duckdb.Value;
import io.github.flinkgrok.convert.script.SourceTable;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.Globs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The fields of one source. It gives the log's table a column for each way that one is read. */
final class SourceFields {
  /** What makes two columns of the log's table the same. */
  private record Reading(String field, DuckType type, Map<String, String> settings) {}

  private final SourceTable table;
  private final Map<String, DuckType> types;
  private final Format format;
  private final Optional<String> tableNullIf;
  private final Map<Reading, String> columns = new HashMap<>();
  private final Set<String> taken =
      new HashSet<>(Set.of("columns", "tp_place", "tp_file", "tp_file_name"));

  SourceFields(
      SourceTable table, Map<String, DuckType> types, Format format, Optional<String> nullIf) {
    this.table = table;
    this.types = types;
    this.format = format;
    // To DuckDB an empty cell is NULL.
    tableNullIf = nullIf.or(() -> Optional.of("").filter(empty -> format.isDelimited()));
    tableNullIf.ifPresent(
        text -> table.option(format.settings().line(), "null_if", "null-if", text));
  }

  /** The field of this name, in any letter case if none has it exactly. */
  Optional<String> find(String name) {
    return types.containsKey(name)
        ? Optional.of(name)
        : types.keySet().stream().filter(name::equalsIgnoreCase).findFirst();
  }

  DuckType type(String field) {
    return types.getOrDefault(field, DuckType.VARCHAR);
  }

  /** Whether the logs may have other fields than the known ones. */
  boolean areSampled() {
    return format.isSampled();
  }

  boolean mayHoldLists(String field) {
    return type(field).array() || type(field).equals(DuckType.JSON);
  }

  SpecException missing(String name, Line line) {
    return line.refuse(
        "The %s has no field %s".formatted(format.isSampled() ? "sample" : "layout", quote(name)),
        "Name one of " + printable(String.join(", ", types.keySet())));
  }

  /**
   * Reads a field as a type.
   *
   * @param name the column's name, unless that is taken
   * @param own its options, by their last words
   */
  Value read(Line line, String name, String field, DuckType type, Map<String, String> own) {
    Map<String, String> settings = new HashMap<>(own);
    if (!type.check().isEmpty()) {
      settings.put("check", type.check());
    }
    String column =
        columns.computeIfAbsent(
            new Reading(field, type, settings), reading -> declare(line, name, reading));
    String sql = "s." + identifier(column);
    boolean keepsEmpty = !own.getOrDefault("null-if", tableNullIf.orElse("")).isEmpty();
    return new Value(
        format.isDelimited() && keepsEmpty && type.equals(DuckType.VARCHAR)
            ? "NULLIF(" + sql + ", '')"
            : sql,
        type);
  }

  private String declare(Line line, String wanted, Reading reading) {
    String name = wanted;
    for (int number = 2;
        SourceTable.isReserved(name) || !taken.add(name.toLowerCase(Locale.ROOT));
        number++) {
      name = wanted + "_" + number;
    }
    Map<String, String> settings = new HashMap<>(reading.settings);
    if (!name.equals(reading.field)) {
      if (!reading.field.matches("[^,\\s\\[](?:[^,]*[^,\\s])?")) {
        throw line.refuse(
            "The field "
                + quote(reading.field)
                + " has a comma, a bracket or a space that no option can spell",
            "Give its column the same name, and read it only once");
      }
      settings.put("source", reading.field);
    }
    table.column(line, name, reading.type.parsed(), settings);
    return name;
  }

  /**
   * Has the table collect the fields that the sample lacked, and that would be columns.
   *
   * @param mapFields the globs that choose the columns
   * @param containers the known fields that hold other fields
   * @return the SQL of a line's error if it has such a field
   */
  String unsampledError(List<String> known, Predicate<String> containers, List<String> mapFields) {
    Set<String> read = columns.keySet().stream().map(Reading::field).collect(Collectors.toSet());
    Globs mapped = new Globs(mapFields);
    List<String> globs = new ArrayList<>();
    for (String field : known) {
      if (!read.contains(field) && mapped.match(field)) {
        globs.add("!" + field);
      }
      if (containers.test(field)) {
        globs.add("!" + field + ".*");
      }
    }
    globs.addAll(mapFields);
    Line line = format.settings().line();
    table.column(line, "_fields", "MAP<STRING, STRING>", Map.of());
    // A list has commas between its items, so a name's own comma becomes a wildcard.
    table.option(
        line,
        "map_fields",
        "map-fields",
        globs.stream().map(glob -> glob.replace(',', '?')).collect(Collectors.joining(",")));
    return "CASE WHEN CARDINALITY(s.`_fields`) > 0 THEN 'bad-value: the field ' || MAP_KEYS(s.`_fields`)[1]"
        + " || ' was not in the sample and has no column; convert again' END";
  }

  /** The fields as a column's transform sees them. */
  Transforms.Scope scope(Line line, Map<String, String> settings) {
    return new Transforms.Scope() {
      @Override
      public Value value(String name) {
        String field = find(name).orElseThrow(() -> missing(name, line));
        return read(line, field, field, type(field), settings);
      }

      @Override
      public Optional<Value> text(String name) {
        return find(name)
            .filter(field -> !type(field).array() && !type(field).equals(DuckType.VARCHAR))
            .map(field -> read(line, field, field, DuckType.VARCHAR, settings));
      }
    };
  }
}
