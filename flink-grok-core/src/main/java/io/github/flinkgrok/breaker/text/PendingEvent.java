package io.github.flinkgrok.breaker.text;

import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.decode.Stage;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.regex.text.Scan;
import io.github.flinkgrok.regex.text.Utf8;
import java.util.function.Consumer;
import org.apache.flink.annotation.Internal;

/**
 * Collects the text of an event of several lines, which end in LF. Blank lines before and after it
 * are left out, and a longer event than the limit leaves in pieces as it grows. So that memory is
 * bounded, blank lines of more than the limit end the event.
 *
 * <p>It is given all of its stage's text, to {@link #add} or to {@link #skip}, and so keeps count
 * of positions and lines. As a stage of its own, it is the {@code none} breaker.
 */
@Internal
public final class PendingEvent implements Stage {
  private static final byte[] LINE_END = {'\n'};

  private final Emitter emitter;
  private final Consumer<TextSpan> reader;
  private final int limit;
  private final TextSpan span = new TextSpan();
  private final Bytes text = new Bytes();

  /** The position of the text's first byte, and the lines before it. */
  private long position;

  private long linesBefore;

  /** The text's length without the line end and the blank lines that trail it. */
  private int contentLength;

  private boolean tooLong;

  /** Whether the text is known to be ASCII, which spares checking it a second time. */
  private boolean ascii;

  public PendingEvent(Emitter emitter, Consumer<TextSpan> reader) {
    this.emitter = emitter;
    this.reader = reader;
    this.limit = emitter.maxEventBytes();
  }

  public long position() {
    return position;
  }

  public long linesBefore() {
    return linesBefore;
  }

  /** Adds a line, or a piece of one. Lines may be left out while no event is pending. */
  public void addLine(TextSpan line, boolean endsLine) {
    if (text.isEmpty()) {
      position = line.position;
      linesBefore = line.linesBefore;
      ascii = true;
    }
    boolean fits = line.end - line.start < limit - text.length();
    if (endsLine && fits && (contentLength > 0 || text.isEmpty()) && !line.isBlank()) {
      // The usual line, which leaves nothing to trim or cut.
      text.add(line.bytes, line.start, line.end);
      contentLength = text.length();
      text.add('\n');
      ascii &= line.ascii;
      return;
    }
    add(line.bytes, line.start, line.end);
    if (endsLine) {
      add(LINE_END, 0, 1);
    }
  }

  public void add(byte[] bytes, int start, int end) {
    ascii = false;
    for (int i = start; i < end; ) {
      int before = text.length();
      int count = Math.min(end - i, Math.max(0, limit + 1 - (before - contentLength)));
      text.add(bytes, i, i + count);
      i += count;
      updateContentLength(before);
      while (contentLength > limit) {
        tooLong = true;
        int cut = Utf8.characterStart(text.array(), 0, limit);
        emitter.tooLong(span.set(text.array(), 0, cut, position, linesBefore));
        drop(cut);
        contentLength -= cut;
      }
      if (text.length() - contentLength > limit) {
        end();
      }
    }
  }

  /** Ends the event, and passes over text that belongs to none. */
  public void skip(byte[] bytes, int start, int end) {
    end();
    advance(bytes, start, end);
  }

  public void end() {
    end(reader);
  }

  /** Ends the event, and gives it to {@code receiver} unless it is blank or too long. */
  public void end(Consumer<TextSpan> receiver) {
    deliver(receiver);
    drop(text.length());
  }

  /** Ends the event without counting its lines. The next line must bring its own position. */
  public void endUncounted() {
    deliver(reader);
    text.clear();
  }

  private void deliver(Consumer<TextSpan> receiver) {
    if (contentLength > 0) {
      span.set(text.array(), 0, contentLength, position, linesBefore).ascii = ascii;
      if (tooLong) {
        emitter.tooLong(span);
      } else {
        receiver.accept(span);
      }
    }
    contentLength = 0;
    tooLong = false;
  }

  public boolean isTooLong() {
    return tooLong;
  }

  public boolean isEmpty() {
    return contentLength == 0;
  }

  /** Looks at the bytes from {@code from} on, which are new, and drops leading blank lines. */
  private void updateContentLength(int from) {
    byte[] bytes = text.array();
    int contentEnd = text.length();
    while (contentEnd > from && TextSpan.isWhite(bytes[contentEnd - 1])) {
      contentEnd--;
    }
    boolean hadContent = contentLength > 0;
    if (contentEnd > from || (hadContent && contentLength == from)) {
      contentLength = Scan.until(bytes, contentEnd, text.length(), '\n');
    }
    if (!hadContent) {
      int firstLine = 0;
      for (int i = from; i < text.length() && TextSpan.isWhite(bytes[i]); i++) {
        firstLine = bytes[i] == '\n' ? i + 1 : firstLine;
      }
      drop(firstLine);
      contentLength = Math.max(0, contentLength - firstLine);
    }
  }

  private void drop(int count) {
    advance(text.array(), 0, count);
    text.dropFirst(count);
  }

  private void advance(byte[] bytes, int start, int end) {
    position += end - start;
    for (int i = start; (i = Scan.until(bytes, i, end, '\n')) < end; i++) {
      linesBefore++;
    }
  }

  @Override
  public void accept(byte[] bytes, int start, int end) {
    add(bytes, start, end);
  }

  @Override
  public void flush(boolean last) {
    if (last) {
      endUncounted();
    } else {
      end();
    }
  }

  @Override
  public long held() {
    return text.isEmpty() ? NOTHING : position;
  }

  @Override
  public void state(StageState state) {
    state.bytes(text);
    position = state.number(position);
    linesBefore = state.number(linesBefore);
    contentLength = state.count(contentLength);
    tooLong = state.flag(tooLong);
    ascii = false;
  }
}
