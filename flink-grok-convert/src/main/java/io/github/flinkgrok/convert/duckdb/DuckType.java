package io.github.flinkgrok.convert.duckdb;

import static io.github.flinkgrok.event.Messages.quote;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.event.SpecException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of DuckDB's types.
 *
 * @param flink the type that the parser reads it into
 * @param check the parser's check of what that type cannot say; empty for none
 * @param digits for a whole number or decimal, how many digits can stand before the point
 * @param scale how many stand after it
 */
public record DuckType(
    String name, Kind kind, String flink, String check, int digits, int scale, boolean array) {
  /** Types of one kind take the same operators. */
  public enum Kind {
    NULL,
    BOOLEAN,
    INTEGER,
    DECIMAL,
    FLOATING,
    TEXT,
    DATE,
    TIMESTAMP,
    OTHER
  }

  static final int MOST_DIGITS = 38;
  static final DuckType NULL = plain("null", Kind.NULL, "STRING");
  public static final DuckType VARCHAR = plain("varchar", Kind.TEXT, "STRING");
  public static final DuckType BOOLEAN = plain("boolean", Kind.BOOLEAN, "BOOLEAN");
  public static final DuckType INTEGER = whole("integer", "INT", "", 10);
  public static final DuckType BIGINT = whole("bigint", "BIGINT", "", 19);
  public static final DuckType DOUBLE = plain("double", Kind.FLOATING, "DOUBLE");
  public static final DuckType DATE = plain("date", Kind.DATE, "DATE");
  public static final DuckType TIME = plain("time", Kind.OTHER, "TIME(3)");
  public static final DuckType TIMESTAMP = plain("timestamp", Kind.TIMESTAMP, "TIMESTAMP(6)");
  public static final DuckType INTERVAL =
      plain("interval", Kind.OTHER, "INTERVAL DAY(6) TO SECOND(3)");
  public static final DuckType UUID =
      new DuckType("uuid", Kind.TEXT, "STRING", "uuid", 0, 0, false);
  public static final DuckType JSON =
      new DuckType("json", Kind.TEXT, "STRING", "json", 0, 0, false);

  private static final List<DuckType> ALL =
      List.of(
          BOOLEAN,
          whole("tinyint", "TINYINT", "", 3),
          whole("smallint", "SMALLINT", "", 5),
          INTEGER,
          BIGINT,
          whole("utinyint", "SMALLINT", "uint8", 3),
          whole("usmallint", "INT", "uint16", 5),
          whole("uinteger", "BIGINT", "uint32", 10),
          whole("ubigint", "DECIMAL(20, 0)", "uint64", 20),
          plain("float", Kind.FLOATING, "FLOAT"),
          DOUBLE,
          VARCHAR,
          plain("blob", Kind.OTHER, "BYTES"),
          DATE,
          TIMESTAMP,
          TIME,
          INTERVAL,
          decimal(18, 3),
          UUID,
          JSON);
  private static final Map<String, String> ALIASES =
      Map.of(
          "bool",
          "boolean",
          "int",
          "integer",
          "int4",
          "integer",
          "int8",
          "bigint",
          "long",
          "bigint",
          "real",
          "float",
          "text",
          "varchar",
          "string",
          "varchar",
          "datetime",
          "timestamp",
          "numeric",
          "decimal");
  private static final Pattern SIZED =
      Pattern.compile("(?:decimal|numeric)\\((\\d\\d?)(?:,(\\d\\d?))?\\)");

  private static DuckType plain(String name, Kind kind, String flink) {
    return new DuckType(name, kind, flink, "", 0, 0, false);
  }

  private static DuckType whole(String name, String flink, String check, int digits) {
    return new DuckType(name, Kind.INTEGER, flink, check, digits, 0, false);
  }

  static DuckType decimal(int precision, int scale) {
    String flink = "DECIMAL(" + precision + ", " + scale + ")";
    return new DuckType("decimal", Kind.DECIMAL, flink, "", precision - scale, scale, false);
  }

  /** Reads a type such as {@code uinteger}, {@code decimal(9, 2)} or {@code varchar[]}. */
  public static DuckType parse(String written) {
    String text = written.toLowerCase(Locale.ROOT).replaceAll("\\s", "");
    String name = text.replaceFirst("\\[]$", "").replaceFirst("^varchar\\(\\d+\\)$", "varchar");
    Matcher sized = SIZED.matcher(name);
    Optional<DuckType> found =
        sized.matches()
            ? Optional.of(
                    decimal(
                        Integer.parseInt(sized.group(1)),
                        Integer.parseInt(Objects.requireNonNullElse(sized.group(2), "0"))))
                .filter(type -> type.digits >= 0 && type.digits + type.scale <= MOST_DIGITS)
            : ALL.stream()
                .filter(type -> type.name.equals(ALIASES.getOrDefault(name, name)))
                .findFirst();
    return found
        .map(type -> text.endsWith("[]") ? type.asArray() : type)
        .filter(type -> !type.equals(INTERVAL.asArray()))
        .orElseThrow(
            () ->
                new SpecException(
                    "The type %s has no translation. Write one of %s; with [] after it, any but interval is a list."
                        .formatted(
                            quote(written),
                            ALL.stream().map(DuckType::name).collect(joining(", ")))));
  }

  public DuckType asArray() {
    return new DuckType(name, kind, flink, check, digits, scale, true);
  }

  public DuckType element() {
    return new DuckType(name, kind, flink, check, digits, scale, false);
  }

  /** The type of a column that the parser fills. */
  public String parsed() {
    return array ? "ARRAY<" + flink + ">" : flink;
  }

  /** The type in a query and in Parquet, for which Flink has no interval: that is milliseconds. */
  public String stored() {
    return equals(INTERVAL) ? "BIGINT" : parsed();
  }

  /** Whether it is a single value of this kind. */
  boolean is(Kind wanted) {
    return !array && kind == wanted;
  }

  /** Flink's generated code for {@code ARRAY[...]} of these does not compile. */
  boolean isNarrow() {
    return flink.equals("TINYINT") || flink.equals("SMALLINT");
  }

  boolean isExact() {
    return is(Kind.INTEGER) || is(Kind.DECIMAL);
  }

  boolean isNumber() {
    return isExact() || is(Kind.FLOATING);
  }

  @Override
  public String toString() {
    return name + (array ? "[]" : "");
  }
}
