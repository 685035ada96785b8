package io.github.flinkgrok.parse.parsers;

/**
 * Finds the end of a syslog timestamp by its shape. Whether it is a real date is checked when a
 * column converts it.
 */
final class SyslogTimestamps {
  static final int NONE = -1;

  private static final String MONTHS = "janfebmaraprmayjunjulaugsepoctnovdec";

  private SyslogTimestamps() {}

  /** {@code 2026-03-02T13:00:01.5+01:00}. The fraction and the offset are optional. */
  static int isoEnd(byte[] text, int start, int end) {
    int at = fractionEnd(text, shapeEnd(text, start, end, "0000-00-00T00:00:00"), end);
    if (at == NONE || at == end) {
      return at;
    }
    if (text[at] == '+' || text[at] == '-') {
      return Math.max(shapeEnd(text, at + 1, end, "00:00"), shapeEnd(text, at + 1, end, "0000"));
    }
    return text[at] == 'Z' ? at + 1 : at;
  }

  /** {@code Mar 2 13:00:01}. Network devices add a fraction, or a year before or after the time. */
  static int bsdEnd(byte[] text, int start, int end) {
    if (!Ascii.isAt(text, start + 3, end, ' ') || !isMonth(text, start)) {
      return NONE;
    }
    int day = Ascii.isAt(text, start + 4, end, ' ') ? start + 5 : start + 4;
    int time = Math.max(shapeEnd(text, day, end, "0 "), shapeEnd(text, day, end, "00 "));
    int afterYear = shapeEnd(text, time, end, "0000 ");
    int at = fractionEnd(text, shapeEnd(text, Math.max(time, afterYear), end, "00:00:00"), end);
    int afterLateYear = afterYear == NONE ? shapeEnd(text, at, end, " 2000 ") : NONE;
    return afterLateYear == NONE ? at : afterLateYear - 1;
  }

  private static boolean isMonth(byte[] text, int at) {
    for (int month = 0; month < MONTHS.length(); month += 3) {
      if ((text[at] | 0x20) == MONTHS.charAt(month)
          && (text[at + 1] | 0x20) == MONTHS.charAt(month + 1)
          && (text[at + 2] | 0x20) == MONTHS.charAt(month + 2)) {
        return true;
      }
    }
    return false;
  }

  private static int fractionEnd(byte[] text, int at, int end) {
    return shapeEnd(text, at, end, ".0") == NONE ? at : Ascii.skipDigits(text, at + 1, end);
  }

  /** The index after a shape, in which 0 stands for any digit. A start of NONE gives NONE. */
  private static int shapeEnd(byte[] text, int start, int end, String shape) {
    if (start == NONE || shape.length() > end - start) {
      return NONE;
    }
    for (int i = 0; i < shape.length(); i++) {
      char wanted = shape.charAt(i);
      if (wanted == '0' ? !Ascii.isDigit(text[start + i]) : text[start + i] != wanted) {
        return NONE;
      }
    }
    return start + shape.length();
  }
}
