package io.github.flinkgrok.parse.convert;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Reads lengths of time. Each spelling is first rewritten as amounts with units, such as {@code 1h
 * 30m}, which are then summed.
 */
@Internal
public final class IntervalText {
  private static final int LONGEST_TEXT = 100;
  private static final String NUMBER = "\\d+(?:\\.\\d+)?";
  private static final Pattern BARE = Pattern.compile(NUMBER);
  private static final Pattern AMOUNT = Pattern.compile("\\G(" + NUMBER + ") *([a-zµμ]+),? *");
  private static final Pattern CLOCK =
      Pattern.compile("(?<![\\d.:])(\\d+):([0-5]\\d):([0-5]\\d(?:\\.\\d+)?)$");
  private static final Pattern DAYS_BEFORE_CLOCK = Pattern.compile("^(\\d+) (?=\\d+:)");
  private static final Pattern YEARS_AND_MONTHS = Pattern.compile("^(\\d+)-(0?\\d|1[01])$");
  private static final Pattern ISO_TIME = Pattern.compile("^p((?:\\d+[wd])*)(?:t(.+))?$");
  private static final Pattern ISO_MONTHS = Pattern.compile("^p(?:(\\d+y)|(\\d+y)?(\\d+)m)$");

  public static final IntervalText MILLIS =
      new IntervalText(
          IntervalText::clockWithUnits,
          Map.of(
              "ns nanosecond nanoseconds", "0.000001",
              "us µs μs microsecond microseconds", "0.001",
              "ms msec millisecond milliseconds", "1",
              "s sec secs second seconds", "1000",
              "m min mins minute minutes", "60000",
              "h hr hrs hour hours", "3600000",
              "d day days", "86400000",
              "w week weeks", "604800000"));
  public static final IntervalText MONTHS =
      new IntervalText(
          IntervalText::calendarWithUnits,
          Map.of("mon mons month months", "1", "y year years", "12"));

  private final UnaryOperator<String> withUnits;
  private final Map<String, BigDecimal> units = new HashMap<>();

  private IntervalText(UnaryOperator<String> withUnits, Map<String, String> sizeByNames) {
    this.withUnits = withUnits;
    sizeByNames.forEach(
        (names, size) -> {
          for (String name : names.split(" ", -1)) {
            units.put(name, new BigDecimal(size));
          }
        });
  }

  /**
   * Returns null if the text is no length of time.
   *
   * @param bareUnit the unit of a number that has none
   */
  public @Nullable BigDecimal read(String text, String bareUnit) {
    if (text.length() > LONGEST_TEXT) {
      return null;
    }
    boolean negative = text.startsWith("-");
    String amounts =
        text.substring(negative || text.startsWith("+") ? 1 : 0).toLowerCase(Locale.ROOT);
    BigDecimal sum =
        sum(BARE.matcher(amounts).matches() ? amounts + bareUnit : withUnits.apply(amounts));
    return sum != null && negative ? sum.negate() : sum;
  }

  private static String clockWithUnits(String text) {
    String plain = ISO_TIME.matcher(text).replaceFirst("$1$2");
    return CLOCK
        .matcher(DAYS_BEFORE_CLOCK.matcher(plain).replaceFirst("$1d"))
        .replaceFirst("$1h$2m$3s");
  }

  private static String calendarWithUnits(String text) {
    Matcher iso = ISO_MONTHS.matcher(text);
    return iso.matches()
        ? iso.replaceFirst(iso.group(3) == null ? "$1" : "$2$3mon")
        : YEARS_AND_MONTHS.matcher(text).replaceFirst("$1y$2mon");
  }

  private @Nullable BigDecimal sum(String text) {
    BigDecimal sum = BigDecimal.ZERO;
    for (Matcher amount = AMOUNT.matcher(text); amount.find(); ) {
      BigDecimal unit = units.get(amount.group(2));
      if (unit == null) {
        return null;
      }
      sum = sum.add(new BigDecimal(amount.group(1)).multiply(unit));
      if (amount.end() == text.length()) {
        return sum;
      }
    }
    return null;
  }
}
