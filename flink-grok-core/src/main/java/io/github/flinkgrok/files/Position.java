package io.github.flinkgrok.files;

import io.github.flinkgrok.row.InputHistory;

/**
 * How far a split has been emitted. A restored reader begins at the mark, and holds back what was
 * emitted after it.
 *
 * @param events how many events and rejects have left the breaker. Unlike a count of rows, that
 *     stays right when a job resumes with a corrected expression
 */
record Position(Mark mark, long events) {
  static final Position START = new Position(Mark.START, 0);

  /** The offset of an event, with what the reader had counted before it. */
  record Mark(long offset, long events, InputHistory history) {
    static final Mark START = new Mark(0, 0, InputHistory.NONE);
  }
}
