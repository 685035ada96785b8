package io.github.flinkgrok.breaker.csv;

import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.regex.text.Scan;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Splits one CSV row into cells, in linear time. {@code 1, "a,""b""" ,} gives {@code 1}, {@code
 * a,"b"} and an empty cell. One object serves row after row, on one thread.
 */
@Internal
public final class CsvCells {
  private final char quote;
  private final char escape;
  private final CsvQuotes quotes;
  private final Fields cells = new Fields();

  /** The cells that had a doubled quote or an escape. All others are views of the row. */
  private final Bytes rewritten = new Bytes();

  private boolean eachDelimiterSpaced;

  /** For RFC 4180's double quotes, without an escape character. */
  public CsvCells() {
    this('"', '"');
  }

  /**
   * @param escape the same as {@code quote} if there is no escape character
   */
  public CsvCells(char quote, char escape) {
    this.quote = quote;
    this.escape = escape;
    this.quotes = new CsvQuotes(quote, escape);
  }

  /** The cells of the last row, which have no names. They are valid until the next split. */
  public Fields cells() {
    return cells;
  }

  /**
   * Splits a row at an ASCII delimiter. A broken cell is kept as it is written.
   *
   * @return what is wrong with the row, or null
   */
  public @Nullable String split(byte[] bytes, int start, int end, char delimiter) {
    return split(bytes, start, end, delimiter, false);
  }

  /**
   * @param spaced whether one space after a delimiter belongs to it
   */
  @Nullable String split(byte[] bytes, int start, int end, char delimiter, boolean spaced) {
    clear();
    quotes.reset();
    eachDelimiterSpaced = true;
    boolean broken = false;
    for (int from = start, to; from <= end; from = to + 1) {
      to = quotes.nextDelimiter(bytes, from, end, delimiter);
      boolean afterSpace = from > start && from < to && bytes[from] == ' ';
      eachDelimiterSpaced &= afterSpace || from == start || from == end;
      broken |= !add(bytes, spaced && afterSpace ? from + 1 : from, to);
    }
    if (!broken) {
      return null;
    }
    quotes.endLine();
    return "invalid CSV: "
        + (quotes.rowGoesOn() ? quotes.unfinished() : "text follows the closing quote of a value");
  }

  /** About the last row. A delimiter at its very end does not count. */
  boolean hadSpaceAfterEachDelimiter() {
    return eachDelimiterSpaced;
  }

  /**
   * Splits at runs of spaces and tabs, as the W3C log format does. Such logs are seldom strict, so
   * a quote that is never closed is plain text.
   */
  void splitAtBlanks(byte[] bytes, int start, int end) {
    clear();
    for (int from = Scan.nonBlank(bytes, start, end), to;
        from < end;
        from = Scan.nonBlank(bytes, to, end)) {
      to = bytes[from] == quote ? endOfQuoted(bytes, from, end) : endOfWord(bytes, from, end);
      add(bytes, from, to);
    }
  }

  private int endOfQuoted(byte[] bytes, int start, int end) {
    quotes.reset();
    for (int from = start, to; from < end; from = to) {
      to = endOfWord(bytes, from + 1, end);
      quotes.skip(bytes, from, to, ' ', false);
      if (!quotes.inQuotes()) {
        return to;
      }
    }
    return endOfWord(bytes, start, end);
  }

  private static int endOfWord(byte[] bytes, int start, int end) {
    return Scan.until(bytes, start, end, ' ', '\t', 0, false);
  }

  void clear() {
    cells.clear();
    rewritten.clear();
  }

  /** Adds a cell. If it is broken, adds it as it is written and returns false. */
  boolean add(byte[] bytes, int start, int end) {
    boolean valid = addUnquoted(bytes, start, end);
    if (!valid) {
      cells.add("", bytes, start, end);
    }
    return valid;
  }

  /** Adds a cell without its quotes and escapes, or returns false if they are broken. */
  private boolean addUnquoted(byte[] bytes, int start, int end) {
    int first = start;
    while (first < end && bytes[first] == ' ') {
      first++;
    }
    if (first == end || bytes[first] != quote) {
      return addText(bytes, start, end, false);
    }
    int last = end - 1;
    while (bytes[last] == ' ') {
      last--;
    }
    return last > first && bytes[last] == quote && addText(bytes, first + 1, last, true);
  }

  private boolean addText(byte[] bytes, int start, int end, boolean quoted) {
    int special = nextSpecial(bytes, start, end, quoted);
    if (special == end) {
      cells.add("", bytes, start, end);
      return true;
    }
    int copyStart = rewritten.length();
    int rest = start;
    for (; special < end; special = nextSpecial(bytes, rest, end, quoted)) {
      if (special + 1 == end || (bytes[special] == quote && bytes[special + 1] != quote)) {
        return false;
      }
      rewritten.add(bytes, rest, special);
      rewritten.add(unescaped(bytes[special + 1]));
      rest = special + 2;
    }
    rewritten.add(bytes, rest, end);
    cells.add("", rewritten.array(), copyStart, rewritten.length());
    return true;
  }

  /** The next escape character, or within quotes the next quote. */
  private int nextSpecial(byte[] bytes, int start, int end, boolean quoted) {
    if (quoted) {
      return Scan.until(bytes, start, end, quote, escape, 0, false);
    }
    return escape == quote ? end : Scan.until(bytes, start, end, escape);
  }

  private static int unescaped(byte letter) {
    return switch (letter) {
      case '0' -> 0;
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      default -> letter;
    };
  }
}
