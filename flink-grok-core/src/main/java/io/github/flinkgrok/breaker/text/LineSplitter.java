package io.github.flinkgrok.breaker.text;

import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.decode.Stage;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.regex.text.Scan;
import io.github.flinkgrok.regex.text.Utf8;
import org.apache.flink.annotation.Internal;

/**
 * Finds lines, and whether they are all ASCII, in one pass. A line is a view of the caller's chunk,
 * unless it spans chunks.
 */
@Internal
public final class LineSplitter implements Stage {
  private final LineHandler handler;
  private final int limit;
  private final boolean crEndsLine;
  private final TextSpan span = new TextSpan();

  /** The end of the text so far, where that is not the end of a line. */
  private final Bytes partial = new Bytes();

  private long position;
  private long linesBefore;
  private boolean afterCr;
  private boolean inLongLine;

  public LineSplitter(LineHandler handler, int limit, boolean crEndsLine) {
    this.handler = handler;
    this.limit = limit;
    this.crEndsLine = crEndsLine;
  }

  @Override
  public void accept(byte[] bytes, int start, int end) {
    long base = position - start;
    int lineStart = start;
    while (lineStart < end) {
      if (afterCr) {
        afterCr = false;
        if (bytes[lineStart] == '\n') {
          lineStart++;
          continue;
        }
      }
      boolean ascii = true;
      int i = Scan.controlOrNonAscii(bytes, lineStart, end);
      while (i < end && bytes[i] != '\n' && !(bytes[i] == '\r' && crEndsLine)) {
        ascii &= bytes[i] >= 0;
        i = ascii ? Scan.controlOrNonAscii(bytes, i + 1, end) : Scan.control(bytes, i + 1, end);
      }
      if (i < end && partial.isEmpty() && i - lineStart <= limit) {
        span.set(bytes, lineStart, i, base + lineStart, linesBefore).ascii = ascii;
        handler.line(span);
      } else {
        position = base + lineStart;
        collect(bytes, lineStart, i);
        if (i == end) {
          break;
        }
        endPartial();
      }
      linesBefore++;
      afterCr = bytes[i] == '\r';
      lineStart = i + 1;
    }
    position = base + end;
  }

  /** Adds to the partial line, and cuts pieces off it. At least one byte stays. */
  private void collect(byte[] bytes, int start, int end) {
    for (int i = start; i < end; ) {
      // Restored text may be over a limit that has been lowered since.
      int count = Math.min(end - i, Math.max(0, limit + 1 - partial.length()));
      partial.add(bytes, i, i + count);
      i += count;
      position += count;
      if (partial.length() > limit) {
        int cut = Utf8.characterStart(partial.array(), 0, limit);
        handler.piece(partialUpTo(cut), !inLongLine, false);
        inLongLine = true;
        partial.dropFirst(cut);
      }
    }
  }

  private void endPartial() {
    if (inLongLine) {
      handler.piece(partialUpTo(partial.length()), false, true);
    } else {
      handler.line(partialUpTo(partial.length()));
    }
    inLongLine = false;
    partial.clear();
  }

  private TextSpan partialUpTo(int end) {
    return span.set(partial.array(), 0, end, position - partial.length(), linesBefore);
  }

  @Override
  public void flush(boolean last) {
    if (!partial.isEmpty()) {
      endPartial();
    }
    handler.flush(last);
  }

  @Override
  public long held() {
    return Math.min(handler.held(), partial.isEmpty() ? NOTHING : position - partial.length());
  }

  @Override
  public void state(StageState state) {
    state.bytes(partial);
    position = state.number(position);
    linesBefore = state.number(linesBefore);
    afterCr = state.flag(afterCr);
    inLongLine = state.flag(inLongLine);
    handler.state(state);
  }
}
