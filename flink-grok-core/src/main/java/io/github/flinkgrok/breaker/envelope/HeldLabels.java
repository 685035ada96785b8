package io.github.flinkgrok.breaker.envelope;

import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.decode.Marks;
import io.github.flinkgrok.decode.Stage;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.regex.text.Scan;

/**
 * What is kept of the wrapper of each line that a breaker still holds, by the line's offset. Any of
 * those lines may turn out to start an event. A label has no line end in it.
 */
final class HeldLabels {
  /** The labels, each followed by LF. */
  private final Bytes text = new Bytes();

  /** From an offset to one more than the count of all bytes that were added before its label. */
  private final Marks starts = new Marks(0);

  private final TextSpan span = new TextSpan();
  private long dropped;

  /** The bytes at the start of the text that are no longer needed. */
  private int unused;

  void add(long offset, TextSpan label) {
    starts.put(offset, dropped + text.length() + 1);
    text.add(label.bytes, label.start, label.end);
    text.add('\n');
  }

  /** A view of the line's label, which is empty if it has none. */
  TextSpan get(long offset) {
    long start = starts.get(offset) - 1 - dropped;
    if (start < 0) {
      return span.set(text.array(), 0, 0, 0, 0);
    }
    int end = Scan.until(text.array(), (int) start, text.length(), '\n');
    return span.set(text.array(), (int) start, end, 0, 0);
  }

  /**
   * @param offset {@link Stage#NOTHING} to forget all
   */
  void forgetBefore(long offset) {
    starts.forgetBefore(offset);
    unused =
        offset == Stage.NOTHING
            ? text.length()
            : (int) Math.max(0, starts.get(offset) - 1 - dropped);
    // Waiting for half of the text keeps the copying linear.
    if (unused >= text.length() / 2) {
      dropUnused();
    }
  }

  private void dropUnused() {
    text.dropFirst(unused);
    dropped += unused;
    unused = 0;
  }

  int size() {
    return text.length() - unused;
  }

  void state(StageState state) {
    dropUnused();
    state.bytes(text);
    dropped = state.number(dropped);
    starts.state(state);
  }
}
