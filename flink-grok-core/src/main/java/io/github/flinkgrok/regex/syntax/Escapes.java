package io.github.flinkgrok.regex.syntax;

/** The character escapes that both dialects spell alike. */
final class Escapes {
  private Escapes() {}

  /** The character of an escape such as {@code \t}, or -1. */
  static int control(int letter) {
    int index = "tnrfae".indexOf(letter);
    return index < 0 ? -1 : "\t\n\r\f\u0007\u001B".charAt(index);
  }

  /** The character after the {@code \c} of a control character. */
  static int controlLetter(Cursor in, int start) {
    if (in.peek() < '?' || in.peek() > 'z' || in.sees("\\")) {
      throw in.error(start, "A control character needs a letter, as in \\cJ.");
    }
    return in.next();
  }

  /** Exactly {@code count} hexadecimal digits. */
  static int hex(Cursor in, int count, int start) {
    int from = in.position();
    int value = in.takeNumber(16, count);
    if (in.position() - from != count) {
      throw in.error(start, "This escape needs " + count + " hexadecimal digits.");
    }
    return value;
  }

  /** A hexadecimal code point and its closing brace. */
  static int bracedHex(Cursor in, int start) {
    int value = in.takeNumber(16, 8);
    if (value < 0 || value > Character.MAX_CODE_POINT || !in.take("}")) {
      throw in.error(start, "The braces must hold one hexadecimal code point, at most 10FFFF.");
    }
    return value;
  }

  /** Four digits, joined with a second such escape if the two are a surrogate pair. */
  static int utf16(Cursor in, int start) {
    int unit = hex(in, 4, start);
    int after = in.position();
    if (Character.isHighSurrogate((char) unit) && in.take("\\u")) {
      int low = hex(in, 4, after);
      if (Character.isLowSurrogate((char) low)) {
        return Character.toCodePoint((char) unit, (char) low);
      }
      in.moveTo(after);
    }
    return unit;
  }
}
