package io.github.flinkgrok.breaker.json;

import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.StageState;

/**
 * Finds where one JSON value ends, by its quotes and brackets alone. Unlike a parser it can be
 * saved, needs no memory for a long string, and finds an end for a broken value too, so that the
 * values after it are read.
 */
final class JsonValueScanner {
  /** Added to {@link #previous} while the last byte is a line end. */
  private static final int LINE_START = 0x200;

  /** Added to {@link #previous} from a line end up to the next text. */
  private static final int NEW_LINE = 0x400;

  private long depth;
  private int first;
  private int previous;
  private boolean inString;
  private boolean escaped;
  private boolean severalLines;
  private boolean complete;
  private boolean cutAtLineEnd;

  /** Whether the last {@link #scan} reached the value's end. */
  boolean isComplete() {
    return complete;
  }

  /** Whether the value was cut off at a line end: in a string, or before the next value. */
  boolean wasCutAtLineEnd() {
    return cutAtLineEnd;
  }

  /** Passes over the value's bytes, at least one of a new value, and returns where it stopped. */
  int scan(byte[] bytes, int start, int end) {
    int i = start;
    if (first == 0) {
      first = previous = (bytes[i++] & 0xFF) | 0x100;
      inString = (byte) first == '"';
      depth = (byte) first == '{' || (byte) first == '[' ? 1 : 0;
    }
    while (i < end && !complete) {
      i = inString ? string(bytes, i, end) : outsideString(bytes[i], i);
    }
    return i;
  }

  private int string(byte[] bytes, int start, int end) {
    for (int i = start; i < end; i++) {
      byte next = bytes[i];
      if (next == '\n') {
        inString = escaped = false;
        complete = cutAtLineEnd = depth == 0 || !severalLines;
        return i;
      }
      if (next == '"' && !escaped) {
        inString = false;
        complete = depth == 0;
        return i + 1;
      }
      escaped = next == '\\' && !escaped;
    }
    return end;
  }

  private int outsideString(byte next, int index) {
    boolean opens = next == '{' || next == '[';
    boolean closes = next == '}' || next == ']';
    boolean white = TextSpan.isWhite(next);
    byte last = (byte) previous;
    boolean opensLine = opens && (previous & LINE_START) != 0;
    boolean amongMembers = depth == 1 && (byte) first == '{';
    // Deep in a value of several lines, it is rather a comma that is missing.
    boolean lineIsCut =
        opensLine && last != ',' && last != ':' && last != '[' && (amongMembers || !severalLines);
    // An object lacks its closing brace if the next element, or the array's end, follows in it.
    boolean unclosed = lineIsCut || (amongMembers && (next == ']' || (opens && last == ',')));
    if (unclosed || (depth == 0 && (white || opens || closes || next == ',' || next == '"'))) {
      complete = true;
      cutAtLineEnd = opensLine;
      return index;
    }
    depth += opens ? 1 : closes ? -1 : 0;
    complete = closes && depth == 0;
    inString = next == '"';
    if (white) {
      previous = next == '\n' ? previous | LINE_START | NEW_LINE : previous & ~LINE_START;
    } else {
      severalLines |= (previous & NEW_LINE) != 0;
      previous = next & 0xFF;
    }
    return index + 1;
  }

  void state(StageState state) {
    depth = state.number(depth);
    first = state.count(first);
    previous = state.count(previous);
    inString = state.flag(inString);
    escaped = state.flag(escaped);
    severalLines = state.flag(severalLines);
    complete = state.flag(complete);
    cutAtLineEnd = state.flag(cutAtLineEnd);
  }
}
