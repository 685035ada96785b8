package io.github.flinkgrok.breaker.text;

import io.github.flinkgrok.decode.Origin;
import io.github.flinkgrok.decode.StageState;
import java.util.function.Predicate;
import org.apache.flink.annotation.Internal;

/**
 * Lets through the lines of a byte range's events: from the first line in the range that starts an
 * event, up to the first such line after the range. Neighbouring ranges agree on that line.
 */
@Internal
public final class RangeGate implements LineHandler {
  private final Range range;
  private final BreakerInput input;
  private final Origin origin;
  private final Predicate<TextSpan> startsEvent;
  private final LineHandler next;

  public RangeGate(
      Range range,
      BreakerInput input,
      Origin origin,
      Predicate<TextSpan> startsEvent,
      LineHandler next) {
    this.range = range;
    this.input = input;
    this.origin = origin;
    this.startsEvent = startsEvent;
    this.next = next;
  }

  /** The offsets from {@code from} up to {@code to}, and how far their reading has come. */
  public static final class Range {
    private final long from;
    private final long to;
    private boolean open;
    private boolean done;

    public Range(long from, long to) {
      this.from = from;
      this.to = to;
      this.open = from == 0 && to > 0;
    }

    /** The offset of the first byte to read: the one before the range tells if a line starts it. */
    public long firstByte() {
      return Math.max(0, from - 1);
    }

    /** Lets lines through from the first, which is known to start one of the range's events. */
    public void resume() {
      open = true;
    }

    public boolean isDone() {
      return done;
    }
  }

  @Override
  public void line(TextSpan line) {
    if (admits(line, true)) {
      next.line(line);
    }
  }

  @Override
  public void piece(TextSpan piece, boolean first, boolean last) {
    if (admits(piece, first)) {
      next.piece(piece, first, last);
    }
  }

  private boolean admits(TextSpan text, boolean startsLine) {
    if (range.done) {
      return false;
    }
    // A byte-order mark does not move the first line into the next range.
    long offset = text.position == 0 ? input.startOffset : origin.offset(text.position);
    if (offset < range.to) {
      range.open = range.open || (startsLine && offset >= range.from && isStart(text));
    } else if (!range.open || (startsLine && isStart(text))) {
      next.flush(true);
      range.done = true;
      return false;
    }
    return range.open;
  }

  private boolean isStart(TextSpan line) {
    return !line.isBlank() && startsEvent.test(line);
  }

  @Override
  public void flush(boolean last) {
    next.flush(last);
  }

  @Override
  public long held() {
    return next.held();
  }

  @Override
  public void state(StageState state) {
    range.open = state.flag(range.open);
    range.done = state.flag(range.done);
    next.state(state);
  }
}
