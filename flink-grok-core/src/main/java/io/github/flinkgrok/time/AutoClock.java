package io.github.flinkgrok.time;

/** The usual ways to write a time of day and its zone. */
final class AutoClock {
  /** Without a decimal mark, as in 10:20:30:6, fewer digits may be a count of milliseconds. */
  static final int FEWEST_UNMARKED_FRACTION_DIGITS = 3;

  private static final int QUARTER_HOUR = 900;
  private static final int WIDEST_USUAL_OFFSET = 14 * 3600;

  private final Names names;
  private final Zones zones;

  AutoClock(Names names, Zones zones) {
    this.names = names;
    this.zones = zones;
  }

  /** Reads 10:20, 10:20:30.123 PM +01:00 or 10.20.30, and 102030 where it may be packed. */
  boolean read(TimeCursor text, boolean mayBePacked) {
    int start = text.at;
    boolean afterT = text.hasAny(TimeField.DATE) && (text.peek(-1) | 0x20) == 't';
    if (!readSeparated(text) && !(mayBePacked && readPacked(text))) {
      return false;
    }
    if (text.has(TimeField.SECOND)) {
      readFraction(text);
    }
    if (!text.atEnd()) {
      readHalfDay(text, start);
      readZone(text, afterT);
    }
    return true;
  }

  private static boolean readSeparated(TimeCursor text) {
    int hourDigits = TimeCursor.isDigit(text.peek(1)) ? 2 : 1;
    int separator = text.peek(hourDigits);
    int minute = text.twoDigits(hourDigits + 1);
    int second = text.peek(hourDigits + 3) == separator ? text.twoDigits(hourDigits + 4) : -1;
    boolean usual =
        separator == ':'
            || ((separator == '.' || separator == '-') && second >= 0 && text.has(TimeField.YEAR));
    if (!usual || minute < 0 || !text.takeSmall(TimeField.HOUR)) {
      return false;
    }
    text.set(TimeField.MINUTE, minute);
    text.at += 3;
    if (second >= 0) {
      text.secondAt = text.at + 1;
      text.set(TimeField.SECOND, second);
      text.at += 3;
    }
    return true;
  }

  private static boolean readPacked(TimeCursor text) {
    int digits = text.countDigits(7);
    boolean afterT = (text.peek(-1) | 0x20) == 't';
    if (digits != 6 && !(afterT && (digits == 2 || digits == 4))) {
      return false;
    }
    text.set(TimeField.HOUR, text.take(2));
    if (digits >= 4) {
      text.set(TimeField.MINUTE, text.take(2));
    }
    if (digits == 6) {
      text.secondAt = text.at;
      text.set(TimeField.SECOND, text.take(2));
    }
    return true;
  }

  private static void readFraction(TimeCursor text) {
    int mark = text.peek(0);
    if (mark != '.' && mark != ',' && mark != ':') {
      return;
    }
    text.at++;
    int digits = text.countDigits(Integer.MAX_VALUE);
    int fewest = mark == ':' ? FEWEST_UNMARKED_FRACTION_DIGITS : 1;
    if (digits >= fewest
        && (mark == '.' || !text.inFreeText || isSureFraction(text, digits, mark))) {
      text.set(TimeField.NANO, text.takeFraction(digits));
    } else {
      text.at--;
    }
  }

  /** Not the next value of a delimited row, as in "10:20:30,404,GET" or "10:20:30,192.0.2.1". */
  private static boolean isSureFraction(TimeCursor text, int digits, int mark) {
    int after = text.peek(digits);
    int next = text.peek(digits + 1);
    boolean rowGoesOn =
        (after == mark && next != ' ') || (after == '.' && TimeCursor.isDigit(next));
    return !rowGoesOn && digits <= 9 && (after == 'Z' || !TimeCursor.isLetter(after));
  }

  private void readHalfDay(TimeCursor text, int clockStart) {
    int end = text.at;
    text.skipSpaces();
    int half = text.peek(0) < 'A' ? Words.NONE : names.halfDays().takeWhole(text);
    long hour = text.get(TimeField.HOUR);
    if (half == Words.NONE
        || (text.inFreeText && (hour > 12 || !isSureHalfDay(text, clockStart, end)))) {
      text.at = end;
      return;
    }
    text.set(TimeField.HALF_DAY, half);
    if (hour <= 12) {
      text.fields &= ~TimeField.HOUR.bit;
      text.set(TimeField.HOUR_OF_HALF_DAY, hour);
    }
  }

  /** Not the host "pm" in a syslog line, whose time is hh:mm:ss and has no year. */
  private static boolean isSureHalfDay(TimeCursor text, int clockStart, int clockEnd) {
    boolean mayBeHost =
        text.peek(clockEnd - text.at) == ' '
            && text.peek(-1) >= 'a'
            && text.peek(0) == ' '
            && clockEnd - clockStart >= "hh:mm:ss".length()
            && !text.has(TimeField.YEAR)
            && !text.isYearAlone(1);
    return endsWord(text) && !mayBeHost;
  }

  /** Reads a zone if one follows, and what repeats it: +0100 CET, +0100 (CET), Z[Etc/UTC]. */
  void readZone(TimeCursor text) {
    readZone(text, /* afterT= */ false);
  }

  private void readZone(TimeCursor text, boolean afterT) {
    boolean zoned = readOneZone(text, afterT);
    if (text.atEnd() || (zoned && text.inFreeText)) {
      return;
    }
    if (zoned) {
      readOneZone(text, afterT);
    }
    int end = text.at;
    int fields = text.fields;
    text.skipSpaces();
    boolean comment = zoned && text.peek(0) == '(';
    if (!(comment ? skipComment(text) : readBracketedZone(text))) {
      text.at = end;
      text.fields = fields;
    }
  }

  private static boolean skipComment(TimeCursor text) {
    for (; !text.atEnd(); text.at++) {
      if (text.skip(')')) {
        return true;
      }
    }
    return false;
  }

  /** In free text, square brackets more often hold a thread or a tag, such as [WEST]. */
  private boolean readBracketedZone(TimeCursor text) {
    int closing = text.skip('[') ? ']' : text.skip('(') ? ')' : 0;
    int start = text.at;
    if (closing == 0 || !zones.read(text)) {
      return false;
    }
    boolean sure =
        !text.inFreeText
            || text.has(TimeField.REGION)
            || (closing == ')' && isSureZone(text, text.at - start, true));
    return sure && text.skip(closing);
  }

  private boolean readOneZone(TimeCursor text, boolean afterT) {
    int end = text.at;
    int fields = text.fields;
    boolean apart = text.skipSpaces();
    int start = text.at;
    boolean sure = !text.inFreeText || (afterT && !apart);
    if (zones.read(text) && (sure || isSureZone(text, text.at - start, apart))) {
      return true;
    }
    text.at = end;
    text.fields = fields;
    return false;
  }

  /** Not the next word of a message, such as the host "west" or the numbers -12 and -1234. */
  private static boolean isSureZone(TimeCursor text, int length, boolean apart) {
    int offset = text.get(TimeField.OFFSET, 0);
    boolean usual = offset % QUARTER_HOUR == 0 && Math.abs(offset) <= WIDEST_USUAL_OFFSET;
    if (!apart) {
      return usual || !isHyphenatedNumber(text, length);
    }
    int first = text.peek(-length);
    boolean joinsName = TimeCursor.isLetter(first) && text.peek("UTC".length() - length) != ' ';
    if (!usual && !joinsName) {
      return false;
    }
    if (!TimeCursor.isLetter(first)) {
      boolean beforeYear = !text.has(TimeField.YEAR) && text.peek(0) == ' ' && text.isYearAlone(1);
      return endsWord(text)
          && (length > "+hh".length() || text.peek(1 - length) == '0' || beforeYear);
    }
    boolean capitals = first < 'a' && text.peek(-1) < 'a';
    return endsWord(text) && (capitals || text.has(TimeField.REGION));
  }

  /** As in "10:20:30-1234": with neither a leading zero nor a colon. */
  private static boolean isHyphenatedNumber(TimeCursor text, int length) {
    return length <= "-hhmm".length() && text.peek(-length) == '-' && text.peek(1 - length) != '0';
  }

  private static boolean endsWord(TimeCursor text) {
    int next = text.peek(0);
    boolean joins = next == '-' || next == '.' || next == '_' || next == '/' || next == '=';
    return !TimeCursor.isLetterOrDigit(joins ? text.peek(1) : next);
  }
}
