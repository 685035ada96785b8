package io.github.flinkgrok.files.read;

import io.github.flinkgrok.row.InputHistory;
import org.apache.flink.annotation.Internal;

/**
 * Where a split stands: a byte offset, with all that was made of the bytes before it. A checkpoint
 * in the middle of a batch has the position before that batch, and its progress.
 *
 * @param offset of the next byte to read, or {@link #NOT_BEGUN}
 * @param breaker the breaker's saved state; empty if it begins afresh at the offset
 * @param unfinishedLine the bytes before the offset that the breaker has not been given yet
 * @param restartOffset where another breaker could take over without losing or repeating a line;
 *     {@link #NOT_BEGUN} if there is no such place
 * @param flush what has to be done before more is read
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared or changed.
@Internal
public record Position(
    long offset,
    byte[] breaker,
    byte[] unfinishedLine,
    Held held,
    long restartOffset,
    InputHistory history,
    Flush flush,
    EventCount progress) {
  public static final long NOT_BEGUN = -1;
  public static final Position START = at(NOT_BEGUN, InputHistory.NONE, EventCount.NONE);

  /** What the breaker holds. Saved state has the names. */
  public enum Held {
    NOTHING,
    EVENT,
    /** A line that was too long to be kept from it. */
    HALF_A_LINE
  }

  /**
   * A step that time has made due, and that a restored reader therefore has to be told of.
   *
   * @param before for {@link Kind#STREAMS}, the offset since which a stream must have been silent
   */
  public record Flush(Kind kind, long before) {
    static final Flush NONE = new Flush(Kind.NONE, 0);

    /** Saved state has the names. */
    public enum Kind {
      NONE,
      /** The events of an envelope's silent streams. */
      STREAMS,
      /** The pending event. */
      EVENT,
      /** The unfinished line too. */
      LINE,
      /** All, because the text ends here. */
      END,
      /** The same without the unfinished line, whose rest is lost. */
      CUT_OFF
    }
  }

  /** A position at which an event starts. */
  public static Position at(long offset, InputHistory history, EventCount progress) {
    return new Position(
        offset, new byte[0], new byte[0], Held.NOTHING, NOT_BEGUN, history, Flush.NONE, progress);
  }

  boolean holdsText() {
    return held != Held.NOTHING || unfinishedLine.length > 0;
  }

  public Position with(Flush due, EventCount made) {
    return new Position(offset, breaker, unfinishedLine, held, restartOffset, history, due, made);
  }
}
