package io.github.flinkgrok.time;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Arrays;
import java.util.List;

/**
 * Reads a zone: an offset, an abbreviation or a region. The abbreviations are listed here, because
 * the JDK's change with its locale data, and it guesses where one has several meanings.
 */
final class Zones {
  private static final int WIDEST_OFFSET_HOURS = 18;

  /** Abbreviations with one meaning, or one that is usual, after their offset. */
  private static final String USUAL =
      """
      +00:00 Z UT UTC GMT WET
      +01:00 CET MET MEZ WEST BST WAT
      +02:00 CEST MEST MESZ EET SAST CAT
      +03:00 EEST MSK EAT IDT TRT
      +05:00 PKT
      +07:00 WIB ICT
      +08:00 HKT SGT AWST WITA PHT MYT
      +09:00 JST KST WIT
      +09:30 ACST
      +10:00 AEST
      +10:30 ACDT
      +11:00 AEDT
      +12:00 NZST
      +13:00 NZDT
      -02:30 NDT
      -03:00 ADT BRT
      -03:30 NST
      -04:00 EDT
      -05:00 EST CDT
      -06:00 MDT
      -07:00 MST PDT
      -08:00 PST AKDT
      -09:00 AKST HDT
      -10:00 HST
      """;

  /** What the configured zone can make an abbreviation mean. Those not usual need one of these. */
  private static final List<Meaning> LOCAL =
      List.of(
          new Meaning("CST", "-05:00", "America/Havana"),
          new Meaning("CDT", "-04:00", "America/Havana"),
          new Meaning("CST", "-06:00", ""),
          new Meaning("CST", "+08:00", ""),
          new Meaning("IST", "+05:30", ""),
          new Meaning("IST", "+02:00", "Asia/Jerusalem"),
          new Meaning("IST", "+01:00", "Europe/Dublin"),
          new Meaning("AST", "-04:00", ""),
          new Meaning("AST", "+03:00", ""),
          new Meaning("GST", "+04:00", ""),
          new Meaning("SST", "-11:00", ""),
          new Meaning("SST", "+08:00", ""),
          new Meaning("BST", "+06:00", "Asia/Dhaka"),
          new Meaning("PST", "+08:00", "Asia/Manila"));

  /**
   * An ambiguous abbreviation's number is this plus its index in LOCAL; any other's, its offset.
   */
  private static final int AMBIGUOUS = 1 << 20;

  private final Words abbreviations = new Words();

  Zones(ZoneId configured) {
    for (Meaning meaning : LOCAL) {
      if (meaning.holdsIn(configured.getRules())) {
        abbreviations.add(meaning.name(), ZoneOffset.of(meaning.offset()).getTotalSeconds());
      }
    }
    for (String line : USUAL.lines().toList()) {
      String[] words = line.split(" ", -1);
      int offset = ZoneOffset.of(words[0]).getTotalSeconds();
      Arrays.stream(words).skip(1).forEach(name -> abbreviations.add(name, offset));
    }
    for (int i = 0; i < LOCAL.size(); i++) {
      abbreviations.add(LOCAL.get(i).name(), AMBIGUOUS + i);
    }
  }

  static String ambiguousName(int index) {
    return LOCAL.get(index).name();
  }

  static ZoneId region(int index) {
    return ZoneId.of(Regions.IDS.get(index));
  }

  static int regionCount() {
    return Regions.IDS.size();
  }

  /** Reads a zone in any spelling, or stays in place. An earlier offset takes precedence. */
  boolean read(TimeCursor text) {
    int first = text.peek(0);
    if (first == '+' || first == '-') {
      return readOffset(text, 2);
    }
    return TimeCursor.isLetter(first) && (readAbbreviation(text) || readRegion(text));
  }

  private boolean readAbbreviation(TimeCursor text) {
    int start = text.at;
    int offset = abbreviations.takeWhole(text);
    if (offset == Words.NONE) {
      return false;
    }
    if (offset == 0 && text.at - start > 1 && readOffsetFromUtc(text)) {
      return true;
    }
    if (TimeCursor.isDigit(text.peek(0))) {
      text.at = start;
      return false;
    }
    if (offset >= AMBIGUOUS) {
      text.set(TimeField.AMBIGUOUS_ZONE, offset - AMBIGUOUS);
    } else if (!text.has(TimeField.OFFSET)) {
      text.set(TimeField.OFFSET, offset);
    }
    return true;
  }

  /** The rest of GMT+2 or UTC +08:00. */
  private static boolean readOffsetFromUtc(TimeCursor text) {
    int start = text.at;
    boolean hasMinutes = text.twoDigits(2) >= 0 && (text.peek(4) == ':' || text.twoDigits(4) >= 0);
    if (hasMinutes) {
      text.skip(' ');
    }
    if (readOffset(text, 1)) {
      return true;
    }
    text.at = start;
    return false;
  }

  private static boolean readRegion(TimeCursor text) {
    int region = Regions.WORDS.takeWhole(text);
    if (region != Words.NONE) {
      text.set(TimeField.REGION, region);
    }
    return region != Words.NONE;
  }

  /** Reads +hh, +hhmm, +hh:mm, and the last two with seconds. */
  private static boolean readOffset(TimeCursor text, int fewestHourDigits) {
    int start = text.at;
    int sign = text.skip('+') ? 1 : text.skip('-') ? -1 : 0;
    int digits = text.countDigits(7);
    boolean hourAlone = digits == 1 && (fewestHourDigits == 1 || text.peek(1) == ':');
    if (sign != 0 && (hourAlone || digits == 2 || digits == 4 || digits == 6)) {
      long hours = text.take(Math.min(digits, 2));
      long minutes = digits >= 4 ? text.take(2) : takeAfterColon(text);
      long seconds = digits == 6 ? text.take(2) : digits <= 2 ? takeAfterColon(text) : 0;
      long total = hours * 3600 + minutes * 60 + seconds;
      // No zone has had seconds in its offset since 1972: in free text that is a range of times.
      boolean doubtful = text.inFreeText && (digits == 6 || text.at - start > "+hh:mm".length());
      boolean exists = minutes < 60 && seconds < 60 && total <= WIDEST_OFFSET_HOURS * 3600;
      boolean contradicts =
          text.has(TimeField.OFFSET) && text.get(TimeField.OFFSET) != sign * total;
      if (exists && !doubtful && !contradicts) {
        text.set(TimeField.OFFSET, sign * total);
        return true;
      }
    }
    text.at = start;
    return false;
  }

  private static long takeAfterColon(TimeCursor text) {
    return text.twoDigits(1) >= 0 && text.skip(':') ? text.take(2) : 0;
  }

  /** A meaning that holds in one region or, if none is named, wherever the offset is standard. */
  private record Meaning(String name, String offset, String region) {
    private static final Instant RECENTLY = Instant.parse("2025-01-01T00:00:00Z");

    boolean holdsIn(ZoneRules rules) {
      return region.isEmpty()
          ? rules.getStandardOffset(RECENTLY).equals(ZoneOffset.of(offset))
          : rules.equals(ZoneId.of(region).getRules());
    }
  }

  /** Built on first use. */
  private static final class Regions {
    static final List<String> IDS =
        ZoneId.getAvailableZoneIds().stream()
            .filter(id -> id.contains("/") || id.matches(".*\\d.DT"))
            .sorted()
            .toList();
    static final Words WORDS = new Words();

    static {
      for (int i = 0; i < IDS.size(); i++) {
        WORDS.add(IDS.get(i), i);
      }
    }
  }
}
