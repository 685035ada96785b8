package io.github.flinkgrok.cli.suggest.columns;

import static io.github.flinkgrok.event.Messages.quote;
import static java.util.function.Predicate.not;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds the type of a column of numbers. One that could be read in two ways stays text. */
public final class Numbers {
  private static final int DIGITS_OF_A_DOUBLE = 17;

  /** A plus before many digits is a telephone number. */
  private static final Predicate<String> IS_WHOLE =
      matching("(?:-|\\+(?!\\d{7}))?(?:0|[1-9]\\d{0,17})");

  /** 12e3 is more often a short hash. */
  private static final Predicate<String> IS_DECIMAL =
      matching(
          "(?!\\+\\d{7}|\\d+e\\d)[+-]?(?:0|[1-9]\\d{0,14})(?:\\.\\d{1,30})?(?:[eE][+-]?[12]?\\d\\d?)?");

  private static final Predicate<String> MAY_BE_THOUSANDS = matching("[+-]?[1-9]\\d{0,2}\\.\\d{3}");
  private static final Predicate<String> HAS_DECIMAL_COMMA =
      matching("[+-]?[\\d.]++,(?:\\d\\d?|\\d{4,})");
  private static final Predicate<String> IS_LOCAL =
      matching(
          "[+-]?(?:\\d{1,30},\\d{1,30}"
              + "|[1-9]\\d{0,2}(?:[.,'’ \\u00a0\\u202f]\\d{3}){1,9}(?:,\\d{1,30}|(?<!\\.\\d{3})\\.\\d{1,30})?)");
  private static final Predicate<String> IS_ANY =
      matching("[-+(]?\\p{Sc}? ?-?[.,]?\\d[\\d.,'’\\h]*+(?:[eE][+-]?\\d+)?[%\\p{Sc})]?");
  private static final Pattern MEASURE_NAME =
      Pattern.compile("(?i)duration|elapsed|latency|seconds|ratio$|rate$|price|amount|percent");

  private Numbers() {}

  /** Whether a person would take it for a number, however it is spelt. */
  public static boolean looksLikeOne(String text) {
    return IS_ANY.test(text);
  }

  /** Whether the values are numbers, and one has a point that cannot mark thousands. */
  static boolean showDecimalPoint(List<String> values) {
    return values.stream().allMatch(IS_DECIMAL)
        && values.stream().anyMatch(value -> value.contains(".") && !MAY_BE_THOUSANDS.test(value));
  }

  /** The same for a comma. */
  static boolean showDecimalComma(List<String> values) {
    return values.stream().allMatch(IS_ANY) && values.stream().anyMatch(HAS_DECIMAL_COMMA);
  }

  /**
   * Empty if the values are no numbers.
   *
   * @param hasDecimalPoint whether a value stands where the format allows only a decimal point
   * @param widen whether whole numbers under the name of a measure may later have a fraction
   */
  static Optional<SuggestedColumn> of(
      String name, List<String> values, Predicate<String> hasDecimalPoint, boolean widen) {
    boolean decimal = values.stream().allMatch(Numbers::fitsDouble);
    if (values.stream().allMatch(IS_WHOLE)) {
      boolean measure = widen && decimal && MEASURE_NAME.matcher(name).find();
      return Optional.of(new SuggestedColumn(name, measure ? "DOUBLE" : "BIGINT"));
    }
    if (decimal) {
      List<String> pointed = values.stream().filter(IS_WHOLE.negate()).toList();
      return Optional.of(
          pointed.stream().allMatch(MAY_BE_THOUSANDS) && !hasDecimalPoint.test(pointed.get(0))
              ? SuggestedColumn.text(
                  name,
                  "the point in %s may mark thousands or a fraction. For a fraction, declare it DOUBLE"
                      .formatted(quote(pointed.get(0))))
              : new SuggestedColumn(name, "DOUBLE"));
    }
    if (values.stream().allMatch(IS_DECIMAL.or(IS_WHOLE))) {
      String longest = values.stream().filter(not(Numbers::fitsDouble)).findFirst().orElseThrow();
      return Optional.of(
          SuggestedColumn.text(
              name,
              "%s has more digits than a DOUBLE keeps. Declare it DECIMAL(p, s), or DOUBLE to round it"
                  .formatted(quote(longest))));
    }
    return values.stream()
        .filter(IS_LOCAL.and(IS_DECIMAL.negate()))
        .findFirst()
        .filter(example -> values.stream().allMatch(IS_LOCAL.or(IS_DECIMAL)))
        .map(
            example ->
                SuggestedColumn.text(
                    name,
                    "%s has a decimal comma or a mark between thousands. Declare it a number, and set 'grok.decimal-mark' and 'grok.thousands-mark'"
                        .formatted(quote(example))));
  }

  /** With an exponent it was a double when it was printed, however many digits it got. */
  private static boolean fitsDouble(String value) {
    return IS_DECIMAL.test(value)
        && (value.contains("e")
            || value.contains("E")
            || new BigDecimal(value).stripTrailingZeros().precision() <= DIGITS_OF_A_DOUBLE);
  }

  private static Predicate<String> matching(String regex) {
    return Pattern.compile(regex).asMatchPredicate();
  }
}
