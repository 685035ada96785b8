package io.github.flinkgrok.breaker.csv;

import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.regex.text.Scan;

/**
 * Follows the quotes and escapes of a CSV row, to find the delimiters that are outside them. It can
 * stop between any two bytes and be saved, which a CSV library's parser cannot.
 *
 * <p>A quote opens a value only at the value's start, after any spaces. In {@code 5" disk} it is
 * plain text.
 */
final class CsvQuotes {
  private final char quote;
  private final char escape;
  private boolean inQuotes;
  private boolean escaped;
  private boolean inUnquotedText;

  /**
   * @param escape the same as {@code quote} if there is no escape character
   */
  CsvQuotes(char quote, char escape) {
    this.quote = quote;
    this.escape = escape;
  }

  /** The index of the next delimiter that ends a value, or else {@code end}. */
  int nextDelimiter(byte[] bytes, int start, int end, char delimiter) {
    for (int i = start; i < end; i++) {
      if (!escaped && (inQuotes || inUnquotedText)) {
        i = Scan.until(bytes, i, end, inQuotes ? quote : delimiter, escape, 0, false);
        if (i == end) {
          break;
        }
      }
      byte next = bytes[i];
      if (escaped || (next == escape && escape != quote)) {
        escaped = !escaped;
        inUnquotedText = !inQuotes;
      } else if (next == quote && !inUnquotedText) {
        inQuotes = !inQuotes;
      } else if (next == delimiter) {
        inUnquotedText = false;
        return i;
      } else {
        inUnquotedText |= next != ' ';
      }
    }
    return end;
  }

  /** Passes over a line, or a piece of one. */
  void skip(byte[] bytes, int start, int end, char delimiter, boolean endsLine) {
    boolean plain = endsLine && Scan.until(bytes, start, end, quote, escape, 0, false) == end;
    for (int i = plain ? end : start; i < end; i++) {
      i = nextDelimiter(bytes, i, end, delimiter);
    }
    if (endsLine) {
      endLine();
    }
  }

  void endLine() {
    inUnquotedText &= escaped;
    escaped = false;
  }

  boolean inQuotes() {
    return inQuotes;
  }

  /** After a line: whether its row goes on, because a quote is open or the line end is escaped. */
  boolean rowGoesOn() {
    return inQuotes || inUnquotedText;
  }

  /** What is wrong with a row that ends although it {@linkplain #rowGoesOn goes on}. */
  String unfinished() {
    return inQuotes ? "a quoted value is never closed" : "it ends in an escape character";
  }

  void reset() {
    inQuotes = escaped = inUnquotedText = false;
  }

  void state(StageState state) {
    inQuotes = state.flag(inQuotes);
    escaped = state.flag(escaped);
    inUnquotedText = state.flag(inUnquotedText);
  }
}
