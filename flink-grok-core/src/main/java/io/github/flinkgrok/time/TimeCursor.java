package io.github.flinkgrok.time;

import io.github.flinkgrok.regex.text.Scan;
import io.github.flinkgrok.regex.text.Utf8;

/** A position in UTF-8 text, and the parts of a time read up to it. */
final class TimeCursor {
  static final int NO_PLACE = -1;
  private static final int[] NANOS_PER_LAST_DIGIT = {
    0, 100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1_000, 100, 10, 1
  };

  /** Whether other text may follow the time, so that a doubtful ending is better left unread. */
  final boolean inFreeText;

  private final long[] values = new long[Integer.SIZE];
  private byte[] bytes = {};
  private int end;

  int at;

  /** The bits of the fields that were read. */
  int fields;

  // Positions of the second and its fraction. That of a one-digit second is negative.
  int secondAt;
  int fractionAt;
  int fractionDigits;

  TimeCursor(boolean inFreeText) {
    this.inFreeText = inFreeText;
  }

  void open(byte[] utf8, int end) {
    // The array seldom changes, and this avoids the GC write barrier.
    if (bytes != utf8) {
      bytes = utf8;
    }
    this.end = end;
  }

  /** Goes to a position and forgets all fields. */
  void restart(int position) {
    at = position;
    fields = 0;
  }

  void set(TimeField field, long value) {
    values[Integer.numberOfTrailingZeros(field.bit)] = value;
    fields |= field.bit;
  }

  long get(TimeField field) {
    return values[Integer.numberOfTrailingZeros(field.bit)];
  }

  int get(TimeField field, int absent) {
    return has(field) ? (int) get(field) : absent;
  }

  boolean has(TimeField field) {
    return hasAny(field.bit);
  }

  boolean hasAny(int bits) {
    return (fields & bits) != 0;
  }

  boolean atEnd() {
    return at >= end;
  }

  /** The byte at this distance from the cursor, or -1 past the end. */
  int peek(int ahead) {
    return at + ahead < end ? bytes[at + ahead] & 0xFF : -1;
  }

  boolean skip(int expected) {
    if (peek(0) != expected) {
      return false;
    }
    at++;
    return true;
  }

  /** Skips spaces, tabs and no-break spaces, and says whether there was one. */
  boolean skipSpaces() {
    int start = at;
    while (true) {
      int next = peek(0);
      if (next == ' ' || next == '\t') {
        at++;
      } else if (next == 0xC2 && peek(1) == 0xA0) {
        at += 2;
      } else if (next == 0xE2 && peek(1) == 0x80 && peek(2) == 0xAF) {
        at += 3;
      } else {
        return at > start;
      }
    }
  }

  /** How many digits come next, counting no further than {@code most}. */
  int countDigits(int most) {
    int count = 0;
    while (count < most && isDigit(peek(count))) {
      count++;
    }
    return count;
  }

  /** Consumes this many digits, which the caller has counted. */
  long take(int digits) {
    long value = 0;
    for (int i = 0; i < digits; i++) {
      value = value * 10 + (bytes[at + i] - '0');
    }
    at += digits;
    return value;
  }

  /** The two-digit number at this distance from the cursor, or -1. */
  int twoDigits(int ahead) {
    int tens = peek(ahead);
    int ones = peek(ahead + 1);
    return isDigit(tens) && isDigit(ones) ? (tens - '0') * 10 + (ones - '0') : -1;
  }

  /** Takes one or two digits into a field. */
  boolean takeSmall(TimeField field) {
    int first = peek(0);
    if (!isDigit(first)) {
      return false;
    }
    int second = peek(1);
    boolean two = isDigit(second);
    set(field, two ? (first - '0') * 10 + (second - '0') : first - '0');
    at += two ? 2 : 1;
    return true;
  }

  /** Consumes this many digits as a decimal fraction, in billionths. Further digits are cut. */
  int takeFraction(int digits) {
    fractionAt = at;
    fractionDigits = digits;
    int kept = Math.min(digits, 9);
    int nanos = (int) take(kept) * NANOS_PER_LAST_DIGIT[kept];
    at += digits - kept;
    return nanos;
  }

  /** Takes one character, as {@link #fold} gives it; -1 at the end or at broken UTF-8. */
  int takeFolded() {
    int lead = peek(0);
    if (lead < 0x80) {
      at++;
      return lead >= 'A' && lead <= 'Z' ? lead | 0x20 : lead;
    }
    int after = Utf8.after(bytes, at, end);
    if (Scan.invalid(bytes, at, after) < after) {
      return -1;
    }
    int codePoint = Utf8.decode(bytes, at, after);
    at = after;
    return fold(codePoint);
  }

  /** Normalizes letter case, and the kinds of space that differ between versions of locale data. */
  static int fold(int codePoint) {
    return codePoint == 0xA0 || codePoint == 0x202F
        ? ' '
        : Character.toLowerCase(Character.toUpperCase(codePoint));
  }

  /** Whether a year from 1900 to 2099 could start at this distance from the cursor. */
  boolean isRecentYear(int ahead) {
    int century = twoDigits(ahead);
    return (century == 19 || century == 20) && twoDigits(ahead + 2) >= 0;
  }

  /** Whether a recent year is at this distance, and does not begin a host name or another date. */
  boolean isYearAlone(int ahead) {
    int after = peek(ahead + 4);
    boolean joined = after >= 0 && "-/.:_".indexOf(after) >= 0;
    return isRecentYear(ahead) && !isLetterOrDigit(joined ? peek(ahead + 5) : after);
  }

  static boolean isDigit(int b) {
    return b >= '0' && b <= '9';
  }

  static boolean isLetter(int b) {
    return (b | 0x20) >= 'a' && (b | 0x20) <= 'z';
  }

  static boolean isLetterOrDigit(int b) {
    return isDigit(b) || isLetter(b);
  }
}
