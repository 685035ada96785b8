package io.github.flinkgrok.files.source;

import java.util.HashMap;
import java.util.LongSummaryStatistics;
import java.util.Map;

/**
 * The one watermark of all readers.
 *
 * <p>A reader cannot have its own. Files overlap in time, so it would have to know of the unread
 * ones. And a reader without work would stall the job or, if it went idle, be ignored downstream
 * just when it gets an older file than its neighbour.
 */
final class SharedWatermark {
  private static final long NONE = Long.MIN_VALUE;

  /** Nothing is known of a reader that is absent. */
  private final Map<Integer, ReaderReport> readers = new HashMap<>();

  private long reached;
  private long current = NONE;

  // One poll may bring rows for a busy file of one reader and wake a quiet file of another. So a
  // watermark is proposed first, and holds once all readers know of the poll that it stems from.
  private long proposed = NONE;
  private long proposedPoll;

  SharedWatermark(long reached) {
    this.reached = reached;
  }

  /** The reader has a split of which it has said nothing yet. */
  void hold(int reader) {
    readers.remove(reader);
  }

  /** A reader will give again the rows since the last checkpoint, which must not be late. */
  void restart(int reader) {
    hold(reader);
    current = NONE;
    proposed = NONE;
  }

  void report(int reader, ReaderReport report) {
    readers.put(reader, report);
    reached = Math.max(reached, report.highest());
  }

  /** The highest watermark that any split has reached. */
  long reached() {
    return reached;
  }

  /** The watermark, provided that no file waits for a reader. */
  long advance(int parallelism) {
    if (readers.size() < parallelism) {
      return current;
    }
    long lowest =
        Math.min(
            reached, readers.values().stream().mapToLong(ReaderReport::lowest).min().orElseThrow());
    LongSummaryStatistics polls =
        readers.values().stream().mapToLong(ReaderReport::poll).summaryStatistics();
    if (polls.getMin() >= proposedPoll) {
      current =
          Math.max(current, polls.getMin() == polls.getMax() ? lowest : Math.min(proposed, lowest));
      proposed = lowest;
      proposedPoll = polls.getMax();
    }
    return current;
  }
}
