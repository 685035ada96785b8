package io.github.flinkgrok.cli.suggest.sample;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How one time is written, put together from its parts.
 *
 * @param end where it ends in the text
 * @param formats one for each order in which its date can be read, alike for all separators
 * @param fraction what follows the seconds, as in {@code .25}; empty if nothing does
 */
public record TimeShape(
    int end, Kind kind, String grok, List<String> formats, boolean zoned, String fraction) {
  public enum Kind {
    TIMESTAMP,
    DATE,
    TIME;

    public String fieldName() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private record Part(Pattern regex, String grok, List<String> formats) {}

  private static final String MONTH =
      "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember"
          + "|ober|ember)?\\b";
  private static final String WEEKDAY = "(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)";
  private static final String N = "\\d\\d?";
  private static final String YEAR = "(?:19|20)\\d\\d";

  /** In each part, {@code ~} stands for one of the separators that are given first. */
  private static final List<Part> WEEKDAYS =
      concat(
          each(" ", WEEKDAY + "(?:day)?~", "%{DAY}~", "EEE~"),
          each(",", WEEKDAY + "(?:day)?~ ", "%{DAY}~ ", "EEE~ "));

  /** Those that are a date even without a time of day. */
  private static final List<Part> CLEAR_DATES =
      concat(
          each("-/.", YEAR + "~" + N + "~" + N, "%{YEAR}~%{MONTHNUM}~%{MONTHDAY}", "yyyy~MM~dd"),
          each("-/.", N + "~" + N + "~" + YEAR, "%{DATE}", "dd~MM~yyyy", "MM~dd~yyyy"),
          each("-/ ", N + "~" + MONTH + "~" + YEAR, "%{MONTHDAY}~%{MONTH}~%{YEAR}", "dd~MMM~yyyy"),
          each("-/ ", YEAR + "~" + MONTH + "~" + N, "%{YEAR}~%{MONTH}~%{MONTHDAY}", "yyyy~MMM~dd"),
          each(
              ",", MONTH + " +" + N + "~ " + YEAR, "%{MONTH} +%{MONTHDAY}~ %{YEAR}", "MMM d~ yyyy"),
          each(" ", MONTH + " +" + N + "~" + YEAR, "%{MONTH} +%{MONTHDAY}~%{YEAR}", "MMM d~yyyy"));

  private static final List<Part> OTHER_DATES =
      concat(
          each("-/.", N + "~" + N + "~" + N, "\\d+~\\d+~\\d+", "dd~MM~yy", "MM~dd~yy", "yy~MM~dd"),
          each("-/", N + "~" + MONTH + "~\\d\\d", "%{MONTHDAY}~%{MONTH}~%{YEAR}", "dd~MMM~yy"),
          each(" ", MONTH + " +" + N, "%{MONTH} +%{MONTHDAY}", "MMM d"),
          each(" -/", N + "~" + MONTH, "%{MONTHDAY}~%{MONTH}", "dd~MMM"),
          each(" ", YEAR + "[01]\\d[0-3]\\d", "\\d{8}", "yyyyMMdd"),
          each(" ", "\\d\\d[0-3]\\d{3}", "\\d{6}", "yyMMdd", "ddMMyy", "MMddyy"),
          each("-/.", "[0-3]\\d~[0-3]\\d", "\\d\\d~\\d\\d", "dd~MM", "MM~dd"),
          each(" ", "(?:0[1-9]|1[0-2])[0-3]\\d", "\\d{4}", "MMdd"));

  private static final List<Part> GAPS =
      concat(
          each(" ", " - ", " - ", " - "),
          each(" ", " (?=\\d\\d)", " ", " "),
          each(" ", " +", " +", " "),
          each(",", "~ ", "~ ", "~ "),
          each("T", "~", "~", "'T'"),
          each("\t", "~", "~", " "),
          each(":-_@|", "~", "~", "~"));

  private static final String HMS = N + "~" + N + "~" + N;
  private static final String FULL_HMS = N + "~[0-5]\\d~[0-6]\\d";
  private static final String LOOSE_TIME = "\\d+~\\d+~\\d+";

  /** Not the next value of a row, as in {@code 10:20:30,404,GET} or {@code 10:20:30,1.5}. */
  private static final String FRACTION = "(?:\\.\\d+|,\\d++(?!,\\S|\\.\\d))";

  /** Those that are a time of day even without a date. */
  private static final List<Part> CLEAR_CLOCKS =
      concat(
          each(":", FULL_HMS + FRACTION, "%{TIME}", "HH:mm:ss.SSS"),
          each(":", FULL_HMS + "(?!:\\w)", "%{TIME}", "HH:mm:ss"));

  private static final List<Part> OTHER_CLOCKS =
      concat(
          each(":", HMS + "~\\d{1,9}(?![:.]\\d)", LOOSE_TIME + "~\\d+", "HH:mm:ss:SSS"),
          each(":.-", HMS + FRACTION, LOOSE_TIME + "[.,]\\d+", "HH~mm~ss.SSS"),
          each(":.-", HMS, LOOSE_TIME, "HH~mm~ss"),
          each(" ", "[0-2]\\d[0-5]\\d[0-6]\\d" + FRACTION, "\\d{6}[.,]\\d+", "HHmmss.SSS"),
          each(" ", "[0-2]\\d[0-5]\\d[0-6]\\d", "\\d{6}", "HHmmss"),
          each(":", N + "~[0-5]\\d", "%{HOUR}~%{MINUTE}", "HH~mm"));

  private static final List<Part> MERIDIEMS =
      concat(
          each(" \u202f", "~[AP]M\\b", "~[AP]M", " a"),
          each(" \u202f", "~[ap]m\\b", "~[ap]m", " a"),
          each(" ", "(?i:[ap]m)\\b", "[APap][Mm]", "a"),
          each(" ", " (?i:[ap]\\. ?m\\.)", " [APap]\\. ?[Mm]\\.", " a"));
  private static final List<Part> ZONES =
      concat(
          each(" ", "Z\\b|[+-][01]\\d(?::?\\d\\d)?", "%{ISO8601_TIMEZONE}", "XXX"),
          each(
              " ",
              " (?:[+-][01]\\d:?\\d\\d|[+-]0\\d(?![.,]\\d)|Z\\b)",
              " %{ISO8601_TIMEZONE}",
              " XXX"),
          each(" ", " (?:GMT|UTC)[+-][01]\\d:?\\d\\d", " %{TZ}%{ISO8601_TIMEZONE}", " z"),
          each(" ", " (?:GMT|UTC)[+-]\\d\\d?", " %{TZ}[+-]\\d+", " z"),
          each(
              " ",
              " (?:Africa|America|Asia|Atlantic|Australia|Europe|Pacific)/[A-Z][\\w/-]+",
              " \\w+/[\\w/-]+",
              " z"),
          each(" ", " (?:MES?Z|BRT|HKT|IDT|MYT|PHT|PKT|SAST|SGT|TRT|WIB)\\b", " [A-Z]{3,4}", " z"),
          each(
              " ",
              " (?:UTC|GMT|MSK|[CEMW]ES?T|(?:A[CEKW]?|NZ|[CEMP])[DS]T|[BHIJK]ST)\\b",
              " %{TZ}",
              " z"));
  private static final List<Part> LAST_YEARS = each(" ", " " + YEAR, " %{YEAR}", " yyyy");

  private static final List<Part> EPOCHS =
      each(" ", "1\\d{9}(?:\\.\\d+|\\d{3}|\\d{6}|\\d{9})?(?!\\w)", "%{NUMBER}", "auto");
  private static final List<Part> PACKED =
      each(" ", YEAR + "[01]\\d[0-3]\\d[0-2]\\d[0-5]\\d[0-6]\\d", "\\d{14}", "yyyyMMddHHmmss");

  private static final int LONGEST = 60;

  /** The shape of a value that is a time and nothing else. */
  public static Optional<TimeShape> of(String value) {
    String text = value.strip();
    return text.length() > LONGEST
        ? Optional.empty()
        : at(text, 0).filter(shape -> shape.end == text.length());
  }

  public static boolean isOne(String value) {
    return of(value).isPresent();
  }

  public static boolean is(String value, Kind kind) {
    return of(value).filter(shape -> shape.kind == kind).isPresent();
  }

  /** The time that starts at a position. */
  public static Optional<TimeShape> at(String text, int start) {
    if (start == text.length() || !Character.isLetterOrDigit(text.charAt(start))) {
      return Optional.empty();
    }
    TimeShape none = new TimeShape(start, Kind.TIMESTAMP, "", List.of(""), false, "");
    TimeShape weekday = none.then(text, WEEKDAYS).orElse(none);
    return Stream.of(CLEAR_DATES, OTHER_DATES)
        .flatMap(List::stream)
        .flatMap(date -> weekday.then(text, List.of(date)).stream())
        .flatMap(date -> date.then(text, GAPS).stream())
        .flatMap(d -> d.then(text, CLEAR_CLOCKS).or(() -> d.then(text, OTHER_CLOCKS)).stream())
        .findFirst()
        .map(time -> time.withEndings(text))
        .or(() -> none.then(text, PACKED))
        .or(() -> none.then(text, EPOCHS).map(TimeShape::withZone))
        .or(() -> weekday.then(text, CLEAR_DATES).map(date -> date.as(Kind.DATE)))
        .or(() -> none.then(text, CLEAR_CLOCKS).map(t -> t.as(Kind.TIME).withEndings(text)));
  }

  /** Where the first time with a time of day starts, up to {@code limit}; else -1. */
  public static int find(String text, int limit) {
    for (int i = 0; i < Math.min(text.length(), limit); i++) {
      boolean startsWord = i == 0 || !Character.isLetterOrDigit(text.charAt(i - 1));
      boolean mayStart = Character.isDigit(text.charAt(i)) || Character.isUpperCase(text.charAt(i));
      if (startsWord && mayStart && at(text, i).filter(t -> t.kind != Kind.DATE).isPresent()) {
        return i;
      }
    }
    return -1;
  }

  public boolean isEpoch() {
    return formats.equals(List.of("auto"));
  }

  public boolean hasYear() {
    return isEpoch() || formats.get(0).contains("yy");
  }

  private TimeShape withEndings(String text) {
    TimeShape time = withFraction(text);
    time = time.then(text, MERIDIEMS).map(TimeShape::withTwelveHours).orElse(time);
    time = time.then(text, ZONES).map(TimeShape::withZone).orElse(time);
    return !hasYear() && formats.get(0).contains("MMM")
        ? time.then(text, LAST_YEARS).orElse(time)
        : time;
  }

  private TimeShape withFraction(String text) {
    if (!formats.get(0).endsWith("SSS")) {
      return this;
    }
    int mark = end - 1;
    while (Character.isDigit(text.charAt(mark))) {
      mark--;
    }
    return new TimeShape(end, kind, grok, formats, zoned, text.substring(mark, end));
  }

  private TimeShape withTwelveHours() {
    List<String> twelve = formats.stream().map(format -> format.replace("HH", "h")).toList();
    return new TimeShape(end, kind, grok, twelve, zoned, fraction);
  }

  private TimeShape withZone() {
    return new TimeShape(end, kind, grok, formats, true, fraction);
  }

  private TimeShape as(Kind other) {
    return new TimeShape(end, other, grok, formats, zoned, fraction);
  }

  /** This shape with the first of the parts that follows it in the text. */
  private Optional<TimeShape> then(String text, List<Part> parts) {
    for (Part part : parts) {
      Matcher found = part.regex.matcher(text).region(end, text.length());
      if (found.lookingAt()) {
        List<String> joined =
            formats.stream().flatMap(a -> part.formats.stream().map(b -> a + b)).toList();
        return Optional.of(
            new TimeShape(found.end(), kind, grok + part.grok, joined, zoned, fraction));
      }
    }
    return Optional.empty();
  }

  private static List<Part> each(String separators, String regex, String grok, String... formats) {
    List<Part> parts = new ArrayList<>();
    for (int i = 0; i < separators.length(); i++) {
      String separator = separators.substring(i, i + 1);
      String literal = Grok.literal(separator);
      parts.add(
          new Part(
              // No part ends inside a number.
              Pattern.compile("(?:" + regex.replace("~", literal) + ")(?!(?<=\\d)\\d)"),
              grok.replace("~", literal),
              Stream.of(formats).map(format -> format.replace("~", separator)).toList()));
    }
    return parts;
  }

  @SafeVarargs
  private static List<Part> concat(List<Part>... lists) {
    List<Part> all = new ArrayList<>();
    for (List<Part> list : lists) {
      all.addAll(list);
    }
    return List.copyOf(all);
  }
}
