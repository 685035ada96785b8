package io.github.flinkgrok.cli.suggest.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.time.TimeFinder;
import io.github.flinkgrok.time.TimeFormat;
import io.github.flinkgrok.time.TimeParser;
import io.github.flinkgrok.time.TimeParser.Target;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Asks the core's time package what is a time, and lists the only formats that are ever suggested.
 */
public final class KnownTimes {
  public enum Kind {
    TIMESTAMP,
    DATE,
    TIME;

    public String fieldName() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Dates that are unmistakable even without a time of day, unlike the version 1.2.24. */
  private static final List<String> LONG_DATES =
      List.of("dd/MM/yyyy", "MM/dd/yyyy", "dd-MM-yyyy", "MM-dd-yyyy", "dd.MM.yyyy", "yyyy.MM.dd");

  /** The ways in which programs write a date that {@code auto} does not read. */
  public static final List<String> DATES =
      Lists.concat(
          LONG_DATES,
          List.of(
              "dd/MM/yy",
              "MM/dd/yy",
              "yy/MM/dd",
              "dd-MM-yy",
              "MM-dd-yy",
              "yy-MM-dd",
              "dd.MM.yy",
              "dd-MMM-yy",
              "dd/MMM/yy",
              "dd/MM",
              "MM/dd",
              "MM-dd",
              "MM.dd",
              "yyyy-MM-dd",
              "yyyyMMdd",
              "yyMMdd",
              "MMdd"));

  /** Rarer orders, which the text of one of {@link #DATES} may also be in. */
  public static final List<String> RARE_DATES =
      List.of("ddMMyy", "MMddyy", "yy.MM.dd", "dd-MM", "dd.MM");

  private static final List<String> GAPS = List.of(" ", ", ", " - ", "-", "_", ":", "'T'");
  private static final List<String> CLOCKS =
      List.of(
          "HH:mm:ss",
          "HH:mm:ss.SSS",
          "HH:mm:ss:SSS",
          "HH:mm",
          "h:mm:ss a",
          "h:mm:ss.SSS a",
          "h:mm a",
          "h:mm:ssa",
          "HH.mm.ss",
          "HHmmss");
  private static final List<String> ZONES = List.of("", "XXX", " z");

  /** Timestamps that a search with {@code auto} passes over: HDFS's, glog's, Proxifier's, FIX's. */
  private static final List<String> COMPACT =
      List.of(
          "yyMMdd HHmmss",
          "yyMMdd HH:mm:ss",
          "MMdd HH:mm:ss.SSS",
          "MM.dd HH:mm:ss",
          "yyyyMMdd-HH:mm:ss:SSS",
          "yyyyMMdd-HH:mm:ss",
          "yyyyMMdd HHmmss",
          "yyyyMMddHHmmss");

  private static final TimeFormat AUTO = format(List.of());
  private static final TimeFormat COMPACT_OR_DATE = format(Lists.concat(COMPACT, LONG_DATES));
  private static final TimeFormat AUTO_OR_DATE = format(Lists.concat(List.of("auto"), LONG_DATES));

  /**
   * Milliseconds without their leading zeros, which belong to the time though no format reads them.
   */
  private static final Pattern UNPADDED = Pattern.compile("(?<=:\\d\\d?:\\d\\d?):\\d\\d?\\b");

  private static final int MAX_LENGTH = 80;

  private KnownTimes() {}

  /** The formats that begin with a date, the plainest first. */
  public static List<String> formatsWith(String date) {
    List<String> formats = new ArrayList<>(List.of(date));
    for (String gap : GAPS) {
      for (String clock : CLOCKS) {
        ZONES.forEach(zone -> formats.add(date + gap + clock + zone));
      }
    }
    return formats;
  }

  /**
   * The length of the time that a text starts with, or -1. The order of its date may be unclear.
   */
  public static int lengthAtStart(String text) {
    byte[] bytes = start(text, MAX_LENGTH);
    TimeFinder usual = AUTO.newFinder();
    TimeFinder other = COMPACT_OR_DATE.newFinder();
    int end =
        Math.max(
            usual.holdsTime(bytes, 0, 1, bytes.length) ? usual.timeEnd() : 0,
            other.find(bytes, 0, 1, bytes.length) ? other.timeEnd() : 0);
    if (end == 0) {
      return -1;
    }
    int length = new String(bytes, 0, end, UTF_8).length();
    Matcher count = UNPADDED.matcher(text).region(length, text.length()).useTransparentBounds(true);
    return count.lookingAt() ? count.end() : length;
  }

  /** Where the first time starts, if before {@code limit}; else -1. */
  public static int indexIn(String text, int limit) {
    byte[] bytes = start(text, limit + MAX_LENGTH);
    TimeFinder finder = AUTO.newFinder();
    if (finder.holdsTime(bytes, 0, limit, bytes.length)) {
      return new String(bytes, 0, finder.timeStart(), UTF_8).length();
    }
    return lengthAtStart(text) < 0 ? -1 : 0;
  }

  /** Whether a value is a time and nothing else. */
  public static boolean isTime(String value) {
    String text = value.strip();
    // A column reads more zones than a search does, but also any number of the right length.
    return lengthAtStart(text) == text.length()
        || (text.contains(":") && reads(AUTO.newParser(), text, Target.INSTANT));
  }

  public static boolean is(String value, Kind kind) {
    return isTime(value) && kindOf(value) == kind;
  }

  public static Kind kindOf(String time) {
    TimeParser parser = AUTO_OR_DATE.newParser();
    boolean hasDate = reads(parser, time, Target.DATE);
    boolean hasClock = reads(parser, time, Target.TIME);
    return hasDate == hasClock ? Kind.TIMESTAMP : hasDate ? Kind.DATE : Kind.TIME;
  }

  public static boolean reads(TimeParser parser, String value, Target target) {
    byte[] bytes = value.getBytes(UTF_8);
    return parser.parse(bytes, 0, bytes.length, target);
  }

  private static byte[] start(String text, int length) {
    return text.substring(0, Math.min(text.length(), length)).getBytes(UTF_8);
  }

  private static TimeFormat format(List<String> formats) {
    return TimeFormat.of(formats, ZoneOffset.UTC, Locale.ENGLISH);
  }
}
