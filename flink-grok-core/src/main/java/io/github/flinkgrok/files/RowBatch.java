package io.github.flinkgrok.files;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.MutableRecordAndPosition;
import org.apache.flink.connector.file.src.util.RecordAndPosition;
import org.jspecify.annotations.Nullable;

/** Rows on their way from the reading thread to the task, each with the position after it. */
final class RowBatch<T> implements BulkFormat.RecordIterator<T> {
  private static final int SPARE_ROWS = 32;

  private final MutableRecordAndPosition<T> current = new MutableRecordAndPosition<>();
  private final long fingerprint;
  private final Position.Mark mark;
  private final List<T> rows;
  private long[] eventsRead;
  private int next;

  RowBatch(long fingerprint, Position.Mark mark, int expectedRows) {
    this.mark = mark;
    this.fingerprint = fingerprint;
    rows = new ArrayList<>(expectedRows + SPARE_ROWS);
    eventsRead = new long[expectedRows + SPARE_ROWS];
  }

  void add(T row, long events) {
    if (size() == eventsRead.length) {
      eventsRead = Arrays.copyOf(eventsRead, 2 * size());
    }
    eventsRead[size()] = events;
    rows.add(row);
  }

  /** A place before the first row, from which reading can resume. */
  Position.Mark mark() {
    return mark;
  }

  /** What {@link #next} gave last. */
  RecordAndPosition<T> current() {
    return current;
  }

  int size() {
    return rows.size();
  }

  @Override
  public @Nullable RecordAndPosition<T> next() {
    if (next == size()) {
      return null;
    }
    current.set(rows.get(next), fingerprint, eventsRead[next]);
    next++;
    return current;
  }

  @Override
  public void releaseBatch() {}
}
