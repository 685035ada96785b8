package io.github.flinkgrok.convert.duckdb;

import static io.github.flinkgrok.convert.ddl.CreateTable.identifier;

import io.github.flinkgrok.convert.duckdb.DuckType.Kind;
import io.github.flinkgrok.convert.script.Laterals;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.regex.Dialect;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Conversions between types. One that can fail goes through our parser, so that it gives a reject
 * where Flink's CAST would fail the job or wrap around.
 *
 * @param column what the rejects' messages name
 * @param errors receives the SQL of each conversion's error
 * @param guard the condition under which DuckDB would do the conversions; empty for always
 */
record Casts(Laterals laterals, String column, Consumer<String> errors, String guard) {
  private static final DuckType ANY_NUMBER = DuckType.decimal(DuckType.MOST_DIGITS, 18);

  /** Flink has no cast from an interval to a number. */
  private static final String MILLISECONDS =
      "((((EXTRACT(DAY FROM %s) * 24 + EXTRACT(HOUR FROM %1$s)) * 60 + EXTRACT(MINUTE FROM %1$s))"
          + " * 60 + EXTRACT(SECOND FROM %1$s)) * 1000 + EXTRACT(MILLISECOND FROM %1$s))";

  /** For conversions that only happen where {@code condition} is true. */
  Casts where(String condition) {
    String both = guard.isEmpty() ? condition : guard + " AND " + condition;
    return new Casts(laterals, column, errors, new Value(both, DuckType.BOOLEAN).sql());
  }

  /** For conversions whose failure is NULL. */
  Casts orNull() {
    return new Casts(laterals, column, error -> {}, guard);
  }

  Value to(DuckType target, Value value) {
    DuckType source = value.type();
    if (source.equals(target)) {
      return value;
    } else if (source.is(Kind.NULL)) {
      return Value.nullOf(target);
    } else if (target.equals(DuckType.VARCHAR)) {
      return new Value(text(value), target);
    } else if (source.is(Kind.TEXT) && target.isExact()) {
      // DuckDB rounds a text with more digits than the type has.
      return to(target, parse(value.sql(), ANY_NUMBER, List.of()));
    } else if (source.is(Kind.TEXT) && !target.array()) {
      return parse(value.sql(), target, List.of());
    } else if (source.isNumber() && target.isExact()) {
      return exact(target, value);
    } else if (source.isNumber() && target.is(Kind.BOOLEAN)) {
      return new Value("(" + value.sql() + " <> 0)", target);
    } else if (source.is(Kind.TIMESTAMP) && target.equals(DuckType.TIME)) {
      return parse(asString(value.sql()), target, List.of());
    } else if (source.is(Kind.TIMESTAMP) && target.is(Kind.DATE)) {
      // Flink's own cast gives the next day before 1970.
      return cast(target, "LEFT(" + asString(value.sql()) + ", 10)");
    } else if (source.is(Kind.BOOLEAN) && target.isNumber()) {
      return cast(target, "CAST(" + value.sql() + " AS INT)");
    } else if ((source.isNumber() && target.is(Kind.FLOATING))
        || (isDay(source) && isDay(target))) {
      return cast(target, value.sql());
    }
    throw noCast(source, target);
  }

  private Value exact(DuckType target, Value value) {
    DuckType source = value.type();
    if (source.is(Kind.FLOATING)) {
      // To a whole number DuckDB rounds a half to the even side. Flink's ROUND fails on infinity.
      String half =
          target.is(Kind.INTEGER) ? "WHEN %1$s - FLOOR(%1$s) = 0.5 THEN 2 * ROUND(%1$s / 2) " : "";
      String rounded =
          "CASE " + half + "WHEN ABS(%1$s) < 1E38 THEN ROUND(%1$s, %2$s) ELSE %1$s END";
      String digits =
          asString(rounded.formatted(cast(DuckType.DOUBLE, value.sql()).sql(), target.scale()));
      return exact(
          target, parse(digits, DuckType.decimal(DuckType.MOST_DIGITS, target.scale()), List.of()));
    }
    boolean fits =
        target.check().isEmpty()
            && source.digits() < target.digits() - (source.scale() > 0 ? 1 : 0);
    String rounded =
        source.scale() > target.scale()
            ? "ROUND(%s, %s)".formatted(value.sql(), target.scale())
            : value.sql();
    return fits ? cast(target, rounded) : parse(asString(rounded), target, List.of());
  }

  private static String text(Value value) {
    DuckType type = value.type();
    if (type.is(Kind.TEXT)) {
      return value.sql();
    } else if (type.isExact() || type.is(Kind.DATE)) {
      return asString(value.sql());
    } else if (type.is(Kind.BOOLEAN)) {
      return "LOWER(" + asString(value.sql()) + ")";
    } else if (type.is(Kind.TIMESTAMP)) {
      return "REGEXP_REPLACE(" + asString(value.sql()) + ", '\\.?0*$', '')";
    }
    throw noCast(type, DuckType.VARCHAR);
  }

  /** Reads a text as a column of this type, with these time formats, would. */
  Value parse(String text, DuckType type, List<String> formats) {
    String name =
        column.matches("[a-zA-Z]\\w*") && !column.matches("columns|(?i)field_\\d+")
            ? column
            : "value";
    Map<String, String> options = new HashMap<>();
    for (int i = 0; i < formats.size(); i++) {
      options.put(
          "grok.fields." + name + ".format" + (i == 0 ? "" : "." + (i + 1)), formats.get(i));
    }
    if (!type.check().isEmpty()) {
      options.put("grok.fields." + name + ".check", type.check());
    }
    String schema = identifier(name) + " " + type.parsed() + ", _error STRING";
    Laterals.Call call = laterals.call(Dialect.REGEX, text, "(?s)(.*)", schema, options);
    String error = call.column("_error");
    errors.accept(guard.isEmpty() ? error : "CASE WHEN " + guard + " THEN " + error + " END");
    String value = call.column(name);
    return new Value(type.equals(DuckType.INTERVAL) ? MILLISECONDS.formatted(value) : value, type);
  }

  /** The type that DuckDB compares or chooses these values in. Text gives way to any other. */
  static DuckType common(List<Value> values) {
    return values.stream().map(Value::type).reduce(DuckType.NULL, Casts::common);
  }

  private static DuckType common(DuckType a, DuckType b) {
    if (a.equals(b) || b.is(Kind.NULL) || (b.equals(DuckType.VARCHAR) && !a.is(Kind.NULL))) {
      return a.is(Kind.TEXT) && b.is(Kind.TEXT) && !a.equals(b) && !a.equals(DuckType.UUID) ? b : a;
    } else if (a.is(Kind.NULL) || a.equals(DuckType.VARCHAR)) {
      return b.equals(DuckType.JSON) && !a.is(Kind.NULL) ? a : b;
    } else if (a.isExact() && b.isExact()) {
      int scale = Math.max(a.scale(), b.scale());
      int digits = Math.max(a.digits(), b.digits());
      return scale == 0 && digits <= DuckType.BIGINT.digits()
          ? DuckType.BIGINT
          : DuckType.decimal(Math.min(DuckType.MOST_DIGITS, digits + 2 + scale), scale);
    } else if (a.isNumber() && b.isNumber()) {
      // An exact number gives way to a float, which has fewer digits.
      return a.isExact() ? b : b.isExact() ? a : DuckType.DOUBLE;
    } else if (isDay(a) && isDay(b)) {
      return DuckType.TIMESTAMP;
    }
    throw new SpecException("It mixes the types %s and %s. Cast one to the other.".formatted(a, b));
  }

  private static boolean isDay(DuckType type) {
    return type.is(Kind.DATE) || type.is(Kind.TIMESTAMP);
  }

  static Value cast(DuckType type, String sql) {
    return new Value("CAST(" + sql + " AS " + type.stored() + ")", type);
  }

  static String asString(String sql) {
    return "CAST(" + sql + " AS STRING)";
  }

  private static SpecException noCast(DuckType source, DuckType target) {
    return Transforms.untranslatable("The cast from " + source + " to " + target);
  }
}
