package io.github.flinkgrok.files.read;

import org.apache.flink.annotation.Internal;

/**
 * What the reading thread tells the task about one split.
 *
 * @param before the split that a row's progress counts from
 * @param after the split once all the rows are emitted
 */
@Internal
public record SplitUpdate<T>(LogSplit before, RowBatch<T> rows, LogSplit after, Status status) {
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
    return new SplitUpdate<>(split, new RowBatch<>(0), split, status);
  }
}
