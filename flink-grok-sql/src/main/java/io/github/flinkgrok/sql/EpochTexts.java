package io.github.flinkgrok.sql;

import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.parse.plan.NullLogic;
import io.github.flinkgrok.parse.plan.RowTimeSources;
import io.github.flinkgrok.sql.ExpressionReader.Operand;
import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds what string columns must hold on a reject before any good row, so that an expression such
 * as {@code TO_TIMESTAMP(d || ' ' || t, 'dd/MM/yyyy HH:mm')} gives the earliest time, and not NULL.
 */
final class EpochTexts {
  private static final String DEFAULT_FORMAT = "yyyy-MM-dd HH:mm:ss";
  private static final Pattern TIME_FORMAT = Pattern.compile("yy|uu|HH");
  private static final Pattern CAST_TO_NUMBER =
      Pattern.compile("` AS (BIGINT|INTEGER|DOUBLE|DECIMAL)");
  private static final Pattern CALL = Pattern.compile("(\\w+)`?\\((?:[^(),']*, (1)[,)])?");
  private static final Set<String> CUTS = Set.of("SUBSTR", "SUBSTRING");

  /** Functions that parse a time's text or leave it unchanged, and the type names of casts. */
  private static final Set<String> HARMLESS =
      Set.of(
          "TO_TIMESTAMP",
          "TO_TIMESTAMP_LTZ",
          "UNIX_TIMESTAMP",
          "FROM_UNIXTIME",
          "CAST",
          "TRY_CAST",
          "CONCAT",
          "REPLACE",
          "TRIM",
          "TIMESTAMP",
          "TIMESTAMP_LTZ",
          "DECIMAL");

  private EpochTexts() {}

  /**
   * @param expression the text of the row time, without COALESCE
   * @param strings the names of the table's string columns
   */
  static RowTimeSources of(NullLogic logic, String expression, List<String> strings) {
    List<Operand> operands = ExpressionReader.operands(expression);
    Map<String, String> texts =
        texts(
            expression,
            operands.stream()
                .filter(each -> !each.isColumn() || strings.contains(each.text()))
                .toList());
    boolean hasFormat = operands.stream().anyMatch(EpochTexts::isFormat);
    return new RowTimeSources(
        logic,
        texts,
        operands.stream()
            .filter(Operand::isColumn)
            .map(Operand::text)
            .filter(
                name ->
                    strings.contains(name)
                        ? !texts.containsKey(name)
                        : hasFormat && isReadAsDigits(name, expression))
            .toList());
  }

  /** As in {@code CAST(n AS STRING)}, where the 0 of a reject is no time. */
  private static boolean isReadAsDigits(String number, String expression) {
    return Pattern.compile(Pattern.quote(number) + "` AS (STRING|VARCHAR|CHAR)")
        .matcher(expression)
        .find();
  }

  /** Of literals and string columns. Empty if they cannot be followed. */
  private static Map<String, String> texts(String expression, List<Operand> operands) {
    boolean followed =
        CALL.matcher(expression.replaceAll("'[^']*'", "''"))
            .results()
            .allMatch(
                call ->
                    HARMLESS.contains(upperCase(call.group(1)))
                        || (CUTS.contains(upperCase(call.group(1))) && call.group(2) != null));
    if (!followed) {
      return Map.of();
    }
    int formatAt = 0;
    while (formatAt < operands.size() && !isFormat(operands.get(formatAt))) {
      formatAt++;
    }
    boolean hasFormat = formatAt < operands.size();
    List<Operand> parts = operands.subList(0, formatAt);
    List<Operand> columns = parts.stream().filter(Operand::isColumn).distinct().toList();
    Optional<String> epoch =
        CAST_TO_NUMBER.matcher(expression).find()
            ? Optional.of("0")
            : earliest(hasFormat ? operands.get(formatAt).text() : DEFAULT_FORMAT);
    // Tidying one column, as with REPLACE, leaves a text in the default format as it is.
    List<Operand> joined = !hasFormat && columns.size() == 1 ? columns : parts;
    return epoch.map(text -> divide(text, joined)).orElse(Map.of());
  }

  private static String upperCase(String name) {
    return name.toUpperCase(Locale.ROOT);
  }

  private static boolean isFormat(Operand operand) {
    return !operand.isColumn() && TIME_FORMAT.matcher(operand.text()).find();
  }

  /** In the JVM's own locale, as Flink reads it. A year of two digits cannot be before 2000. */
  private static Optional<String> earliest(String format) {
    try {
      DateTimeFormatter formatter = DateTimeFormatter.ofPattern(format);
      ZonedDateTime epoch = ZonedDateTime.of(1970, 1, 1, 0, 0, 0, 0, ZoneOffset.UTC);
      TemporalAccessor read = formatter.parse(formatter.format(epoch));
      boolean moves = read.isSupported(ChronoField.YEAR) && read.get(ChronoField.YEAR) != 1970;
      return Optional.of(formatter.format(moves ? epoch.withYear(2000) : epoch));
    } catch (IllegalArgumentException | DateTimeException e) {
      return Optional.empty();
    }
  }

  private static Map<String, String> divide(String text, List<Operand> parts) {
    String shape =
        parts.stream()
            .map(part -> part.isColumn() ? "(.+?)" : Pattern.quote(part.text()))
            .collect(joining());
    Matcher matcher = Pattern.compile(shape).matcher(text);
    Map<String, String> texts = new HashMap<>();
    if (matcher.matches()) {
      List<Operand> columns = parts.stream().filter(Operand::isColumn).toList();
      for (int i = 0; i < columns.size(); i++) {
        if (texts.put(columns.get(i).text(), matcher.group(i + 1)) != null) {
          return Map.of();
        }
      }
    }
    return texts;
  }
}
