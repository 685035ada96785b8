package io.github.flinkgrok.parse.parsers;

/** Tests and scans of ASCII bytes. A scan returns where it stopped. */
final class Ascii {
  private Ascii() {}

  /**
   * A table by unsigned byte, of those that match a regex. Bytes above 127 count as U+0080 and on.
   */
  static boolean[] table(String characterClass) {
    boolean[] table = new boolean[256];
    for (char c = 0; c < table.length; c++) {
      table[c] = String.valueOf(c).matches(characterClass);
    }
    return table;
  }

  /** Skips the bytes of a {@link #table}. */
  static int skip(boolean[] table, byte[] text, int start, int end) {
    int at = start;
    while (at < end && table[text[at] & 0xFF]) {
      at++;
    }
    return at;
  }

  static boolean isSpace(byte b) {
    return b == ' ' || (b >= '\t' && b <= '\r');
  }

  static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }

  static boolean isLetterOrDigit(byte b) {
    return isDigit(b) || ((b | 0x20) >= 'a' && (b | 0x20) <= 'z');
  }

  /** Whether there is a byte at this index, and it is {@code wanted}. */
  static boolean isAt(byte[] text, int at, int end, char wanted) {
    return at < end && text[at] == wanted;
  }

  static int skipDigits(byte[] text, int start, int end) {
    int at = start;
    while (at < end && isDigit(text[at])) {
      at++;
    }
    return at;
  }

  static int skipSpaces(byte[] text, int start, int end) {
    int at = start;
    while (at < end && isSpace(text[at])) {
      at++;
    }
    return at;
  }

  /** The end of the text without its trailing white space. */
  static int trimEnd(byte[] text, int start, int end) {
    int at = end;
    while (at > start && isSpace(text[at - 1])) {
      at--;
    }
    return at;
  }
}
