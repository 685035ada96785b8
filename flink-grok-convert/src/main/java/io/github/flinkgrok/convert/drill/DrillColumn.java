package io.github.flinkgrok.convert.drill;

import static io.github.flinkgrok.convert.ddl.CreateTable.literal;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.script.Probe;
import io.github.flinkgrok.convert.source.Line;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * A field of a format config, or a column of a provided schema.
 *
 * @param type in Flink's SQL
 */
record DrillColumn(
    Line line,
    String name,
    String type,
    @Nullable String format,
    @Nullable String defaultValue,
    boolean notNull) {
  private static final DateTimeFormatter SQL_TIMESTAMP =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT);

  static DrillColumn text(Line line, String name) {
    return new DrillColumn(line, name, "STRING", null, null, false);
  }

  /**
   * Flink's type for one of Drill's.
   *
   * @param sizes the numbers in brackets after its name
   */
  static String flinkType(Line line, String name, List<String> sizes) {
    String type = name.strip().toUpperCase(Locale.ROOT);
    return switch (type) {
      // Drill does not hold a log's text to a declared length.
      case "VARCHAR", "CHAR", "CHARACTER" -> "STRING";
      case "VARBINARY", "BINARY" -> "BYTES";
      case "INT", "INTEGER" -> "INT";
      case "FLOAT4", "FLOAT" -> "FLOAT";
      case "FLOAT8", "DOUBLE" -> "DOUBLE";
      case "SMALLINT", "BIGINT", "BOOLEAN", "DATE", "TIME" -> type;
      case "TIMESTAMP" -> "TIMESTAMP(3)";
      case "DECIMAL", "DEC", "NUMERIC" ->
          "DECIMAL(" + (sizes.isEmpty() ? "38" : String.join(", ", sizes)) + ")";
      default ->
          throw line.refuse(
              "The type " + quote(name) + " has no translation",
              "Write VARCHAR, INT, SMALLINT, BIGINT, FLOAT4, FLOAT8, DATE, TIME or TIMESTAMP, and"
                  + " change the column's type in the script by hand");
    };
  }

  /** This provided column, for a config's field whose format it keeps unless it has its own. */
  DrillColumn over(DrillColumn field) {
    return new DrillColumn(
        line, name, type, format != null ? format : field.format, defaultValue, notNull);
  }

  /** The column's options. Drill uses a format only for times. */
  Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    if (format != null && (type.equals("DATE") || type.startsWith("TIME"))) {
      if (type.equals("TIME") && format.replaceAll("'[^']*'", "").contains("S")) {
        throw line.refuse(
            "Flink would cut the fraction of a second from the TIME column " + quote(name),
            "Make it VARCHAR, or a TIMESTAMP whose group also holds the date");
      }
      // A percent sign would make it a strptime pattern.
      if (format.contains("%")) {
        throw line.refuse(
            "The format " + quote(format) + " holds a %", "Keep that sign out of the group");
      }
      settings.put("format", format);
    } else if (type.equals("TIME")) {
      // Flink would cut a fraction of a second. This format makes it a reject instead.
      settings.put("format", "HH:mm[:ss]");
    }
    if (defaultValue != null) {
      settings.put("default", defaultValue);
    }
    return settings;
  }

  /** The value of a column that no group fills, as SQL. */
  String constant() {
    if (defaultValue == null) {
      if (notNull) {
        throw line.refuse(
            "No group fills the NOT NULL column " + quote(name), "Give it a group or a DEFAULT");
      }
      return "CAST(NULL AS " + type + ")";
    }
    // The probe refuses a default that the type cannot take.
    RowData row = new Probe(type, settings()).read(defaultValue).orElseThrow();
    Object value =
        switch (type) {
          case "DATE" -> LocalDate.ofEpochDay(row.getInt(0));
          case "TIME" ->
              DateTimeFormatter.ISO_TIME.format(LocalTime.ofSecondOfDay(row.getInt(0) / 1000));
          case "TIMESTAMP(3)" -> row.getTimestamp(0, 3).toLocalDateTime().format(SQL_TIMESTAMP);
          case "BOOLEAN" -> row.getBoolean(0);
          default -> defaultValue;
        };
    return "CAST(%s AS %s)".formatted(literal(value.toString()), type);
  }
}
