package io.github.flinkgrok.time;

/** The usual ways to write a time, told apart by how they begin. */
final class AutoLayout implements TimeLayout {
  private static final int LONGEST_ZONE_NAME = 5;

  private final Names names;
  private final AutoClock clock;
  private final boolean isoOnly;

  /** {@code isoOnly} limits it to ISO 8601 and its variants. */
  AutoLayout(Names names, Zones zones, boolean isoOnly) {
    this.isoOnly = isoOnly;
    this.names = names;
    this.clock = new AutoClock(names, zones);
  }

  @Override
  public int fields() {
    return TimeField.DATE | TimeField.CLOCK;
  }

  @Override
  public boolean read(TimeCursor text) {
    int digits = text.countDigits(20);
    if (isoOnly) {
      return readYearFirst(text, digits);
    }
    return switch (digits) {
      case 0 -> readFromWord(text);
      case 1, 2 -> readFromSmallNumber(text, digits);
      case 4, 8, 14 -> readYearFirst(text, digits);
      case 10 -> EpochLayout.SECONDS.read(text);
      case 13 -> EpochLayout.MILLIS.read(text);
      case 16 -> EpochLayout.MICROS.read(text);
      case 19 -> EpochLayout.NANOS.read(text);
      default -> false;
    };
  }

  private boolean readYearFirst(TimeCursor text, int digits) {
    if (digits != 4) {
      return (digits == 8 || digits == 14) && readPackedDate(text, digits == 14);
    }
    text.set(TimeField.YEAR, text.take(4));
    int separator = text.peek(0);
    text.at++;
    if (separator == '-' && (text.peek(0) == 'W' || text.countDigits(4) == 3)) {
      return readWeekOrOrdinal(text) && readAfterDate(text);
    }
    if (TimeCursor.isDigit(text.peek(0))) {
      if (!isDateSeparator(separator)
          || !text.takeSmall(TimeField.MONTH)
          || !text.skip(separator)) {
        return false;
      }
    } else if (!(isDateSeparator(separator) || separator == ' ')
        || !readMonth(text)
        || !skipSeparator(text)) {
      return false;
    }
    return text.takeSmall(TimeField.DAY) && readAfterDate(text);
  }

  /** The rest of 2025-W10-3 or 2025-064. */
  private static boolean readWeekOrOrdinal(TimeCursor text) {
    if (text.skip('W')) {
      text.set(TimeField.WEEK_YEAR, text.get(TimeField.YEAR));
      return text.takeSmall(TimeField.WEEK) && text.skip('-') && text.takeSmall(TimeField.WEEKDAY);
    }
    text.set(TimeField.DAY_OF_YEAR, text.take(3));
    return !text.inFreeText || text.peek(0) == 'T';
  }

  /** 20250305, 20250305T102030Z, 20250305102030. */
  private boolean readPackedDate(TimeCursor text, boolean clockAttached) {
    if (!text.isRecentYear(0)) {
      return false;
    }
    text.set(TimeField.YEAR, text.take(4));
    text.set(TimeField.MONTH, text.take(2));
    text.set(TimeField.DAY, text.take(2));
    if (clockAttached) {
      return !text.inFreeText && clock.read(text, true);
    }
    // In free text, digits alone are more often an id.
    boolean marked = text.peek(0) == 'T' || text.peek(3) == ':';
    return (marked || !text.inFreeText) && readAfterDate(text);
  }

  private boolean readFromSmallNumber(TimeCursor text, int digits) {
    if (text.peek(digits) == ':') {
      return clock.read(text, false);
    }
    int start = text.at;
    if (readDayFirst(text, false)) {
      return true;
    }
    text.restart(start);
    return readAmbiguous(text);
  }

  /** 10/Oct/2025:13:55:36 +0000, 5 Mar 2025 10:00 GMT, 5 Mar 10:00:00. */
  private boolean readDayFirst(TimeCursor text, boolean afterWeekday) {
    if (!text.takeSmall(TimeField.DAY)) {
      return false;
    }
    skipOrdinal(text);
    skipSeparator(text);
    if (!readMonth(text)) {
      return false;
    }
    skipSeparator(text);
    int digits = text.countDigits(5);
    if (digits == 4) {
      text.set(TimeField.YEAR, text.take(4));
      return readAfterDate(text);
    }
    if (digits == 2 && text.peek(2) != ':') {
      // Only mail and HTTP dates, which name the weekday, are sure to put a short year last.
      long year = Days.fullYear(text.take(2), Days.FIRST_POSIX_YEAR);
      text.set(afterWeekday ? TimeField.YEAR : TimeField.AMBIGUOUS_DATE, year);
      return readAfterDate(text);
    }
    return digits == 0 ? !text.inFreeText : readClockThenYear(text);
  }

  /** 03/04/2025, 17/06/09, 03-17: read only to say why they are refused. */
  private boolean readAmbiguous(TimeCursor text) {
    text.takeSmall(TimeField.AMBIGUOUS_DATE);
    int separator = text.peek(0);
    if (!isDateSeparator(separator)
        || !text.skip(separator)
        || !text.takeSmall(TimeField.AMBIGUOUS_DATE)) {
      return false;
    }
    if (text.skip(separator)) {
      text.at += text.countDigits(4);
    } else if (separator == '.') {
      return false; // A decimal number.
    }
    return readAfterDate(text);
  }

  private boolean readFromWord(TimeCursor text) {
    int start = text.at;
    if (readMonthFirst(text)) {
      return true;
    }
    text.restart(start);
    if (names.weekdays().takeWhole(text) == Words.NONE) {
      return readKlog(text);
    }
    text.skip(',');
    text.skipSpaces();
    return switch (text.countDigits(5)) {
      case 0 -> readMonthFirst(text);
      case 4 -> readYearFirst(text, 4);
      default -> readDayFirst(text, true);
    };
  }

  /** Mar 5 10:00:00, Mar 5 10:00:00 UTC 2025, March 5, 2025 10:00 AM. */
  private boolean readMonthFirst(TimeCursor text) {
    if (!readMonth(text) || !skipSeparator(text)) {
      return false;
    }
    boolean hyphen = text.peek(-1) == '-';
    if (!text.takeSmall(TimeField.DAY)) {
      return false;
    }
    skipOrdinal(text);
    boolean separated = text.skip(',');
    separated |= skipSeparator(text);
    if (text.atEnd()) {
      if (hyphen) {
        text.set(TimeField.AMBIGUOUS_DATE, 0); // Spreadsheets write March 2025 as Mar-25.
      }
      return true;
    }
    if (!separated) {
      return false;
    }
    if (text.countDigits(5) == 4) {
      text.set(TimeField.YEAR, text.take(4));
      return readAfterDate(text);
    }
    return readClockThenYear(text);
  }

  /** I0305 10:00:00.123456: the severity's letter tells that the month comes first. */
  private boolean readKlog(TimeCursor text) {
    if (!(text.skip('I') || text.skip('W') || text.skip('E') || text.skip('F'))
        || text.countDigits(5) != 4) {
      return false;
    }
    text.set(TimeField.MONTH, text.take(2));
    text.set(TimeField.DAY, text.take(2));
    return text.skip(' ') && clock.read(text, false) && text.has(TimeField.NANO);
  }

  private boolean readClockThenYear(TimeCursor text) {
    if (!clock.read(text, false)) {
      return false;
    }
    int end = text.at;
    boolean apart = text.skipSpaces();
    if (apart && text.inFreeText && !text.hasAny(TimeField.ZONE)) {
      skipUnknownZoneBeforeYear(text);
    }
    if (apart && text.countDigits(5) == 4 && (!text.inFreeText || text.isYearAlone(0))) {
      text.set(TimeField.YEAR, text.take(4));
      clock.readZone(text);
    } else {
      text.at = end;
    }
    return true;
  }

  /**
   * Stopping before the unknown zone of "Mar 5 10:20:30 ART 2014" would give a wrong hour and year.
   */
  private static void skipUnknownZoneBeforeYear(TimeCursor text) {
    int length = 0;
    while (length < LONGEST_ZONE_NAME && text.peek(length) >= 'A' && text.peek(length) <= 'Z') {
      length++;
    }
    if (length > 2
        && text.peek(length - 1) == 'T'
        && text.peek(length) == ' '
        && text.isYearAlone(length + 1)) {
      text.at += length + 1;
      text.set(TimeField.AMBIGUOUS_ZONE, 0);
    }
  }

  /** Reads the time of day, if there is one. */
  private boolean readAfterDate(TimeCursor text) {
    int end = text.at;
    int fields = text.fields;
    int separator = text.peek(0);
    switch (separator) {
      case 'T', 't', '_', '-', ':', ',', '@', '/' -> text.at++;
      default -> {}
    }
    if (text.skipSpaces() && !TimeCursor.isDigit(text.peek(0))) {
      skipConnective(text);
    }
    boolean packed = (separator | 0x20) == 't' || !text.inFreeText;
    // 2025-03-05-05:00 is a date with an offset, by ISO 8601.
    boolean offset = separator == '-' && text.peek(2) == ':' && text.peek(5) < 0;
    if (text.at > end && !offset && clock.read(text, packed)) {
      return true;
    }
    text.at = end;
    text.fields = fields;
    if (separator == 'Z' || separator == '+' || offset) {
      clock.readZone(text);
    }
    return !TimeCursor.isDigit(text.peek(0));
  }

  private boolean readMonth(TimeCursor text) {
    int month = names.months().takeWhole(text);
    if (month == Words.NONE) {
      return false;
    }
    if (text.peek(-1) == '.') {
      text.at--; // Left as a separator, which it is in 5.Mar.2025.
    }
    text.set(TimeField.MONTH, month);
    return true;
  }

  /** What stands between a date and its time in "2025 at 10:00", "2025 @ 10:00", "2025 - 10:00". */
  private static void skipConnective(TimeCursor text) {
    if (text.skip('@') || text.skip('-') || text.skip('|') || (text.skip('a') && text.skip('t'))) {
      text.skipSpaces();
    }
  }

  private static void skipOrdinal(TimeCursor text) {
    int letters = ((text.peek(0) | 0x20) << 8) | (text.peek(1) | 0x20);
    switch (letters) {
      case ('s' << 8) | 't', ('n' << 8) | 'd', ('r' << 8) | 'd', ('t' << 8) | 'h' -> text.at += 2;
      default -> {}
    }
  }

  private static boolean skipSeparator(TimeCursor text) {
    boolean marked = isDateSeparator(text.peek(0));
    if (marked) {
      text.at++;
    }
    return text.skipSpaces() || marked;
  }

  private static boolean isDateSeparator(int b) {
    return b == '-' || b == '/' || b == '.';
  }
}
