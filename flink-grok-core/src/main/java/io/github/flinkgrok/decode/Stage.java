package io.github.flinkgrok.decode;

import org.apache.flink.annotation.Internal;

/**
 * A step that takes text in chunks of any size. What it makes of the text never depends on where
 * the chunks end. A <em>position</em> is a count of the bytes that the stage has taken.
 */
@Internal
public interface Stage {
  /** The value of {@link #held} when nothing is. */
  long NOTHING = Long.MAX_VALUE;

  /** Takes the next chunk, which is only valid during the call. */
  void accept(byte[] bytes, int start, int end);

  /**
   * Passes on all that is held.
   *
   * @param last whether the input has ended, or has only been silent
   */
  void flush(boolean last);

  /** The position of the first byte that this stage or a later one has yet to pass on. */
  long held();

  /** Saves, restores or clears the state of this stage and the later ones. */
  void state(StageState state);
}
