package io.github.flinkgrok.files.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.annotation.Internal;

/** Rows on their way from the reading thread to the task, each with the progress after it. */
@Internal
public final class RowBatch<T> {
  private static final int SPARE_ROWS = 32;

  private final List<T> rows;
  private long[] events;
  private int[] checksums;

  RowBatch(int expectedRows) {
    rows = new ArrayList<>(expectedRows + SPARE_ROWS);
    events = new long[expectedRows + SPARE_ROWS];
    checksums = new int[events.length];
  }

  void add(T row, long eventsSoFar, int checksum) {
    if (size() == events.length) {
      events = Arrays.copyOf(events, 2 * size());
      checksums = Arrays.copyOf(checksums, events.length);
    }
    events[size()] = eventsSoFar;
    checksums[size()] = checksum;
    rows.add(row);
  }

  public int size() {
    return rows.size();
  }

  public T row(int index) {
    return rows.get(index);
  }

  public EventCount progressAfter(int index) {
    return new EventCount(events[index], checksums[index]);
  }
}
