package io.github.flinkgrok.parse.parsers;

import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.regex.text.Scan;
import java.util.HexFormat;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the backslash escapes of one format. For one thread.
 *
 * <p>A backslash that starts no escape stays, as in {@code CORP\jo}. But if the same value also has
 * an escaped control character, as {@code C:\Windows\temp} seems to, there is no telling whether
 * its writer escapes backslashes, and the value is refused.
 */
@Internal
public final class Unescaper {
  private static final String CONTROL_LETTERS = "abfnrtv";
  private static final String CONTROLS = "\007\b\f\n\r\t\013";
  private static final String IN_QUOTES = "\\\"'/xuU" + CONTROL_LETTERS;

  private final String escapes;
  private final boolean binary;

  /**
   * @param escapes the characters that have a meaning after a backslash
   */
  Unescaper(String escapes) {
    this(escapes, /* binary= */ false);
  }

  private Unescaper(String escapes, boolean binary) {
    this.escapes = escapes;
    this.binary = binary;
  }

  /** For quoted strings as JSON, Go and web servers write them, with hexadecimal escapes. */
  public static Unescaper forQuotedStrings() {
    return new Unescaper(IN_QUOTES);
  }

  /** The same, but the result need not be UTF-8. */
  public static Unescaper forQuotedBytes() {
    return new Unescaper(IN_QUOTES, /* binary= */ true);
  }

  /** The index of the first {@code wanted} that no backslash escapes, or {@code end}. */
  public static int unescapedIndex(byte[] text, int start, int end, int wanted) {
    int at = Scan.until(text, start, end, wanted, '\\', 0, false);
    while (at < end && text[at] == '\\') {
      at = Scan.until(text, Math.min(at + 2, end), end, wanted, '\\', 0, false);
    }
    return at;
  }

  static boolean hasBackslash(byte[] text, int start, int end) {
    return Scan.until(text, start, end, '\\') < end;
  }

  /**
   * Appends {@code [start, end)} with its escapes resolved.
   *
   * @return null, or what is wrong, as a phrase to follow "the value has"
   */
  public @Nullable String append(byte[] text, int start, int end, Bytes out) {
    int outStart = out.length();
    boolean control = false;
    boolean unknown = false;
    int at = start;
    for (int slash; (slash = Scan.until(text, at, end, '\\')) < end; ) {
      out.add(text, at, slash);
      at = slash + 2;
      int letter = at <= end ? text[slash + 1] : -1;
      if (letter < 0 || escapes.indexOf(letter) < 0) {
        unknown = true;
        out.add('\\');
        at--;
      } else if (letter == 'x' || letter == 'u' || letter == 'U') {
        at = appendHex(letter, text, at, end, out);
        if (at < 0) {
          return "a \\" + (char) letter + " escape that is not a character in hexadecimal";
        }
      } else {
        int index = CONTROL_LETTERS.indexOf(letter);
        control |= index >= 0;
        out.add(index >= 0 ? CONTROLS.charAt(index) : letter);
      }
    }
    out.add(text, at, end);
    if (control && unknown) {
      return "both an escape such as \\n and a backslash that is not escaped";
    }
    return !binary && Scan.invalid(out.array(), outStart, out.length()) < out.length()
        ? "\\x escapes that are not UTF-8"
        : null;
  }

  /** Returns the index after the escape whose digits start at {@code at}, or -1 if it is broken. */
  private int appendHex(int letter, byte[] text, int at, int end, Bytes out) {
    int after = at + (letter == 'x' ? 2 : letter == 'u' ? 4 : 8);
    int value = hex(text, at, after, end);
    if (!Character.isValidCodePoint(value)) {
      return -1;
    }
    if (letter == 'x') {
      out.add(value);
      return after;
    }
    if (Character.getType(value) == Character.SURROGATE) {
      int low = Scan.startsWith(text, after, end, "\\u") ? hex(text, after + 2, after + 6, end) : 0;
      if (!Character.isSurrogatePair((char) value, (char) low)) {
        return -1;
      }
      value = Character.toCodePoint((char) value, (char) low);
      after += 6;
    }
    out.addCodePoint(value);
    return after;
  }

  private static int hex(byte[] text, int from, int to, int end) {
    int value = 0;
    for (int i = from; i < to; i++) {
      if (i >= end || !HexFormat.isHexDigit(text[i])) {
        return -1;
      }
      value = (value << 4) | HexFormat.fromHexDigit(text[i]);
    }
    return value;
  }
}
