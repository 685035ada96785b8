package io.github.flinkgrok.regex.text;

import org.apache.flink.annotation.Internal;

/**
 * Steps through UTF-8. On invalid bytes the characters are arbitrary, but every step makes progress
 * and stays within its bounds.
 */
@Internal
public final class Utf8 {
  private Utf8() {}

  public static boolean isContinuation(byte b) {
    return b < (byte) 0xC0;
  }

  /** The position after the character at {@code at}, which is before {@code end}. */
  public static int after(byte[] text, int at, int end) {
    int lead = text[at] & 0xFF;
    int length = lead < 0xC0 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    return at + Math.min(length, end - at);
  }

  /** The position of the character before {@code at}, which is after {@code start}. */
  public static int before(byte[] text, int at, int start) {
    int floor = Math.max(start, at - 4);
    int previous = at - 1;
    while (previous > floor && isContinuation(text[previous])) {
      previous--;
    }
    return previous;
  }

  /** The start of the character that holds the byte at {@code index}, if after {@code start}. */
  public static int characterStart(byte[] bytes, int start, int index) {
    for (int i = index; i > start && i > index - 4; i--) {
      if (!isContinuation(bytes[i])) {
        return i;
      }
    }
    return index;
  }

  /** The index after the byte at {@code index} and the continuation bytes that follow it. */
  public static int nextCharacter(byte[] bytes, int index, int end) {
    int i = index + 1;
    while (i < end && isContinuation(bytes[i])) {
      i++;
    }
    return i;
  }

  /** The length of the non-ASCII character at {@code i}; 0 if it is malformed or incomplete. */
  static int wellFormedLength(byte[] bytes, int i, int end) {
    int lead = bytes[i] & 0xFF;
    int length = lead < 0xC2 || lead > 0xF4 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (length == 0 || length > end - i) {
      return 0;
    }
    // The second byte's range rules out overlong forms, surrogates and values past U+10FFFF.
    int second = bytes[i + 1] & 0xFF;
    int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    int highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    boolean wellFormed =
        second >= lowest
            && second <= highest
            && (length < 3 || isContinuation(bytes[i + 2]))
            && (length < 4 || isContinuation(bytes[i + 3]));
    return wellFormed ? length : 0;
  }

  /** The code point whose bytes are exactly {@code [from, to)}. */
  public static int decode(byte[] text, int from, int to) {
    if (to - from == 1) {
      return text[from] & 0xFF;
    }
    int codePoint = text[from] & (0x7F >> (to - from));
    for (int i = from + 1; i < to; i++) {
      codePoint = (codePoint << 6) | (text[i] & 0x3F);
    }
    return Math.min(codePoint, Character.MAX_CODE_POINT);
  }

  static int leadByte(int codePoint) {
    if (codePoint < 0x80) {
      return codePoint;
    }
    if (codePoint < 0x800) {
      return 0xC0 | (codePoint >> 6);
    }
    return codePoint < 0x10000 ? 0xE0 | (codePoint >> 12) : 0xF0 | (codePoint >> 18);
  }
}
