package io.github.flinkgrok.files.read;

import org.apache.flink.annotation.Internal;

/**
 * What the reading thread tells the task about one split.
 *
 * @param before the split that a row's progress counts from
 * @param after the split once all the rows are emitted
 * @param overtaken the offset from which pending events may be older than these rows, as those of
 *     an envelope's silent stream are; else {@link #NONE_OVERTAKEN}
 */
@Internal
public record SplitUpdate<T>(
    LogSplit before, RowBatch<T> rows, LogSplit after, Status status, long overtaken) {
  public static final long NONE_OVERTAKEN = Long.MAX_VALUE;

  /** What the split is doing after these rows. */
  public enum Status {
    READING,
    /** It has read what it can, and waits for the next poll. */
    WAITING,
    /** It has been silent for so long that it does not hold the watermark. */
    QUIET,
    FINISHED
  }

  static <T> SplitUpdate<T> withoutRows(LogSplit split, Status status) {
    return new SplitUpdate<>(split, new RowBatch<>(0), split, status, NONE_OVERTAKEN);
  }
}
