package io.github.flinkgrok.convert.tailpipe;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.flinkgrok.convert.duckdb.DuckType;
import io.github.flinkgrok.convert.script.Probe;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The narrowest type that holds every value seen so far, in DuckDB's order of preference. */
final class Guess {
  private static final Probe BIGINT = new Probe("BIGINT", Map.of());
  private static final Probe DOUBLE = new Probe("DOUBLE", Map.of());
  private static final Probe TIME = new Probe("TIME(3)", Map.of());
  private static final Probe TIMESTAMP = new Probe("TIMESTAMP(6)", Map.of());
  private static final Pattern BOOLEAN = Pattern.compile("(?i)true|false");
  private static final Pattern NUMBER =
      Pattern.compile("-?(?:0|[1-9]\\d*)(?:\\.\\d+)?(?:[eE][+-]?\\d+)?");
  private static final Pattern DAY = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
  private static final Pattern TIME_OF_DAY =
      Pattern.compile("\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,3})?");
  private static final Pattern DAY_AND_TIME = Pattern.compile(DAY + "[T ]\\d\\d:\\d\\d.*");
  private static final Pattern UUID =
      Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /** An empty list says nothing about its elements, but is no single value. */
  private static final DuckType EMPTY_LIST = DuckType.JSON.asArray();

  private @Nullable DuckType type;

  /** A field of which only NULL was seen is text. */
  DuckType type() {
    return type == null ? DuckType.VARCHAR : type.equals(EMPTY_LIST) ? DuckType.JSON : type;
  }

  /** Adds a value of a delimited file, which does not say what it is. */
  void addCell(String cell) {
    // Both DuckDB and our parser allow spaces around a value that is no text.
    String text = cell.strip();
    add(
        BOOLEAN.matcher(text).matches()
            ? DuckType.BOOLEAN
            : NUMBER.matcher(text).matches() ? number(text) : string(text));
  }

  void addJson(JsonNode value) {
    if (value.isArray()) {
      Guess elements = new Guess();
      value.forEach(
          element -> elements.add(element.isContainerNode() ? DuckType.JSON : scalar(element)));
      add(
          elements.type == null
              ? EMPTY_LIST
              : elements.type().equals(DuckType.JSON) ? DuckType.JSON : elements.type().asArray());
    } else {
      add(value.isObject() ? DuckType.JSON : scalar(value));
    }
  }

  private static @Nullable DuckType scalar(JsonNode value) {
    if (value.isNull()) {
      return null;
    } else if (value.isTextual()) {
      return UUID.matcher(value.asText()).matches() ? DuckType.UUID : string(value.asText());
    }
    return value.isBoolean() ? DuckType.BOOLEAN : number(value.asText());
  }

  /** A whole number beyond BIGINT stays text, which keeps all its digits. */
  private static DuckType number(String text) {
    if (text.matches("-?\\d+")) {
      return BIGINT.read(text).isPresent() ? DuckType.BIGINT : DuckType.VARCHAR;
    }
    return DOUBLE.read(text).isPresent() ? DuckType.DOUBLE : DuckType.VARCHAR;
  }

  private static DuckType string(String text) {
    if (TIME_OF_DAY.matcher(text).matches() && TIME.read(text).isPresent()) {
      return DuckType.TIME;
    }
    boolean day = DAY.matcher(text).matches();
    if ((day || DAY_AND_TIME.matcher(text).matches()) && TIMESTAMP.read(text).isPresent()) {
      return day ? DuckType.DATE : DuckType.TIMESTAMP;
    }
    return DuckType.VARCHAR;
  }

  private void add(@Nullable DuckType seen) {
    if (seen != null) {
      type = type == null ? seen : wider(type, seen);
    }
  }

  private static DuckType wider(DuckType a, DuckType b) {
    if (a.equals(b)) {
      return a;
    }
    Set<DuckType> both = Set.of(a, b);
    if (a.array() && b.array()) {
      return a.equals(EMPTY_LIST)
          ? b
          : b.equals(EMPTY_LIST) ? a : wider(a.element(), b.element()).asArray();
    } else if (both.equals(Set.of(DuckType.JSON, EMPTY_LIST))) {
      return DuckType.JSON;
    } else if (both.equals(Set.of(DuckType.BIGINT, DuckType.DOUBLE))) {
      return DuckType.DOUBLE;
    }
    return both.equals(Set.of(DuckType.DATE, DuckType.TIMESTAMP))
        ? DuckType.TIMESTAMP
        : DuckType.VARCHAR;
  }
}
