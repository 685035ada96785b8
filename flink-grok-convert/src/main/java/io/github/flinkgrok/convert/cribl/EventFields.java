package io.github.flinkgrok.convert.cribl;

import static io.github.flinkgrok.convert.ddl.CreateTable.literal;
import static io.github.flinkgrok.event.Messages.quote;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The fields that an event has at some point of a pipeline, as SQL over the calls so far. */
final class EventFields {
  /**
   * The SQL of a field's value: a STRING, or an ARRAY of them for a field that can be set again.
   */
  record Value(String sql, boolean array) {
    /** As JavaScript turns it into a string. */
    String text() {
      return array ? "ARRAY_JOIN(" + sql + ", ',')" : sql;
    }

    private String asArray() {
      return array ? sql : "CASE WHEN %s IS NOT NULL THEN ARRAY[%1$s] END".formatted(sql);
    }

    private String orNullElement() {
      return array ? "COALESCE(" + sql + ", ARRAY[CAST(NULL AS STRING)])" : "ARRAY[" + sql + "]";
    }
  }

  /**
   * Something that can set fields.
   *
   * @param map whether its SQL is a map of fields whose names only the event knows
   */
  private record Setter(Predicate<String> sets, Value value, boolean map, boolean overwrites) {
    Value value(String name) {
      return map ? new Value(value.sql + "[" + literal(name) + "]", value.array) : value;
    }
  }

  private final List<Setter> setters = new ArrayList<>();
  private final Set<String> names = new LinkedHashSet<>();
  private final Map<String, String> opaque = new HashMap<>();

  EventFields copy() {
    EventFields copy = new EventFields();
    copy.setters.addAll(setters);
    copy.names.addAll(names);
    copy.opaque.putAll(opaque);
    return copy;
  }

  void set(String name, String sql, boolean array, boolean overwrite) {
    if (opaque.containsKey(name) || name.matches("_fields(?:_\\d+)?")) {
      throw new SpecException(
          "It sets %s, which is reserved. Name the group otherwise, and convert its text in the view by hand."
              .formatted(quote(name)));
    }
    names.add(name);
    setters.add(new Setter(name::equals, new Value(sql, array), false, overwrite));
  }

  /** Adds a column that is no text, and so cannot be read or set by a function. */
  void setOpaque(String name, String sql) {
    names.add(name);
    opaque.put(name, sql);
  }

  /** Adds a map of fields. Where its values are arrays, they are added to what is there. */
  void setByEvent(String map, boolean arrays, Predicate<String> possibleName) {
    setters.add(new Setter(possibleName, new Value(map, arrays), true, !arrays));
  }

  /** What a filter or a function's source sees. */
  Value get(String name) {
    List<Setter> own = settersOf(name);
    if (own.isEmpty() || opaque.containsKey(name)) {
      throw new SpecException(
          ("It reads %s, which is no text that a rule or an earlier function gives. If Cribl's Source"
                  + " sets it, add it to the rule's 'fields'; otherwise write this step in the view by hand.")
              .formatted(quote(name)));
    }
    return combine(name, own);
  }

  /**
   * The items of the SELECT list. A column does not become an array for the sake of a map that may
   * hold its name too: that value is in the map.
   */
  List<String> columns() {
    List<String> columns = new ArrayList<>();
    for (String name : names) {
      List<Setter> own = settersOf(name);
      boolean adds = own.stream().anyMatch(each -> !each.map && !each.overwrites);
      List<Setter> kept =
          own.stream().filter(each -> !each.map || (each.overwrites && !adds)).toList();
      columns.add(
          Script.named(
              opaque.containsKey(name) ? requireNonNull(opaque.get(name)) : combine(name, kept).sql,
              name));
    }
    List<Setter> maps = setters.stream().filter(Setter::map).toList();
    for (int i = 0; i < maps.size(); i++) {
      columns.add(Script.named(maps.get(i).value.sql, i == 0 ? "_fields" : "_fields_" + (i + 1)));
    }
    return columns;
  }

  private List<Setter> settersOf(String name) {
    return setters.stream().filter(each -> each.sets.test(name)).toList();
  }

  /** Folds the values in order, a run of those that overwrite or of those that add at a time. */
  private static Value combine(String name, List<Setter> setters) {
    Value result = setters.get(0).value(name);
    for (int at = 1; at < setters.size(); ) {
      boolean overwrites = setters.get(at).overwrites;
      List<Value> run = new ArrayList<>(List.of(result));
      for (; at < setters.size() && setters.get(at).overwrites == overwrites; at++) {
        run.add(setters.get(at).value(name));
      }
      result = overwrites ? last(run) : all(run);
      Pipeline.refuseIfHuge(result.sql);
    }
    return result;
  }

  private static Value last(List<Value> values) {
    boolean array = values.stream().anyMatch(Value::array);
    List<String> lastFirst = new ArrayList<>();
    values.forEach(value -> lastFirst.add(0, array ? value.asArray() : value.sql));
    return new Value("COALESCE(" + String.join(", ", lastFirst) + ")", array);
  }

  private static Value all(List<Value> values) {
    String elements =
        values.stream().anyMatch(Value::array)
            ? values.stream().map(Value::orNullElement).collect(joining(", ", "ARRAY_CONCAT(", ")"))
            : values.stream().map(Value::sql).collect(joining(", ", "ARRAY[", "]"));
    String any = values.stream().map(value -> value.sql + " IS NOT NULL").collect(joining(" OR "));
    return new Value(
        "CASE WHEN %s THEN ARRAY_REMOVE(%s, CAST(NULL AS STRING)) END".formatted(any, elements),
        true);
  }
}
