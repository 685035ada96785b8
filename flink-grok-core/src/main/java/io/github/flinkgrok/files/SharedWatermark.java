package io.github.flinkgrok.files;

import java.util.Collections;
import java.util.HashMap;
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
  private static final long NO_SPLIT = Long.MAX_VALUE;

  /** Below which each reader will give no row. Nothing is known of one that is absent. */
  private final Map<Integer, Long> readers = new HashMap<>();

  private long reached;

  SharedWatermark(long reached) {
    this.reached = reached;
  }

  /** The reader has a split of which it has said nothing yet. */
  void hold(int reader) {
    readers.remove(reader);
  }

  void report(int reader, long watermark) {
    readers.put(reader, watermark);
    reached = Math.max(reached, watermark);
  }

  /** The reader has no split. */
  void release(int reader) {
    readers.put(reader, NO_SPLIT);
  }

  long reached() {
    return reached;
  }

  /** The watermark, provided that no split waits for a reader. */
  long current(int parallelism) {
    return readers.size() < parallelism
        ? NONE
        : Math.min(reached, Collections.min(readers.values()));
  }
}
