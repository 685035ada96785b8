package io.github.flinkgrok.parse.extract;

import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.parse.parsers.Unescaper;
import org.jspecify.annotations.Nullable;

/** Drops the quotes around a value, and resolves its backslash escapes. */
final class Unquoter {
  private final Unescaper unescaper;
  private final Bytes buffer = new Bytes();

  // The last result, which is in the buffer.
  int start;
  int end;

  /**
   * @param binary whether the result may be any bytes, and not only UTF-8
   */
  Unquoter(boolean binary) {
    unescaper = binary ? Unescaper.forQuotedBytes() : Unescaper.forQuotedStrings();
  }

  /** Ends the validity of all earlier results. */
  void clear() {
    buffer.clear();
  }

  byte[] bytes() {
    return buffer.array();
  }

  /** Returns null, or what is wrong with the text. */
  @Nullable String unquote(byte[] text, int from, int to) {
    int quotes = isQuoted(text, from, to) ? 1 : 0;
    start = buffer.length();
    String problem = unescaper.append(text, from + quotes, to - quotes, buffer);
    end = buffer.length();
    return problem == null ? null : "it has " + problem;
  }

  /** The quotes are those of the pattern QS. The last one must not be escaped. */
  private static boolean isQuoted(byte[] text, int from, int to) {
    if (to - from < 2 || text[from] != text[to - 1] || "\"'`".indexOf(text[from]) < 0) {
      return false;
    }
    int backslashes = 0;
    while (text[to - 2 - backslashes] == '\\') {
      backslashes++;
    }
    return backslashes % 2 == 0;
  }
}
