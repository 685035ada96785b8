package io.github.flinkgrok.sql;

import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the good row whose time a reject gets, in a format that reads several partitions and
 * cannot tell them apart.
 *
 * <p>Kafka's source keeps a watermark per partition. A reject with the time of a partition that is
 * ahead would advance the watermark of its own, whose good rows would then be late. Messages come
 * in batches of one partition, so a lagging one shows as a run of rows behind the row before them.
 *
 * <p>Times are those of {@code RowPipeline.lastRowTime}, which sort by their bytes.
 */
final class SlowestPartition {
  /** A shorter run is disorder within a partition. */
  private static final int MIN_RUN = 16;

  private static final int RUNS_KEPT = 16;
  private static final long KEPT_MILLIS = 60_000;

  private final InstantSource clock;

  /** The time at which each of the latest runs began. */
  private final Deque<byte[]> runs = new ArrayDeque<>();

  private long lastRunMillis;
  private byte @Nullable [] last;

  // The run that may be under way: the row before it, its earliest row, and its length.
  private byte[] ahead = {};
  private byte[] earliest = {};
  private int length;

  SlowestPartition(InstantSource clock) {
    this.clock = clock;
  }

  void row(byte[] time) {
    if (length > 0 && isBefore(time, ahead)) {
      earliest = earlier(earliest, time);
      if (++length == MIN_RUN) {
        keepRun();
      }
    } else if (last != null && isBefore(time, last)) {
      ahead = last;
      earliest = time;
      length = 1;
    } else {
      length = 0;
    }
    last = time;
  }

  /** Null before any good row. */
  byte @Nullable [] timeOfReject() {
    forgetOldRuns();
    return last == null ? null : runs.stream().reduce(last, SlowestPartition::earlier);
  }

  private void keepRun() {
    forgetOldRuns();
    if (runs.size() == RUNS_KEPT) {
      runs.removeFirst();
    }
    runs.addLast(earliest);
    lastRunMillis = clock.millis();
    length = 0;
  }

  private void forgetOldRuns() {
    if (clock.millis() - lastRunMillis > KEPT_MILLIS) {
      runs.clear();
    }
  }

  private static byte[] earlier(byte[] one, byte[] other) {
    return isBefore(one, other) ? one : other;
  }

  private static boolean isBefore(byte[] one, byte[] other) {
    return Arrays.compareUnsigned(one, other) < 0;
  }
}
