package io.github.flinkgrok.files;

import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.connector.file.src.util.RecordAndPosition;
import org.jspecify.annotations.Nullable;

/** How far the task has emitted a split. */
final class SplitProgress<T> {
  private final LogSplit split;
  private final EventTime<T>.@Nullable SplitClock clock;
  private Position.Mark mark;
  private long events;

  /**
   * @param clock null if rows have no event time
   */
  SplitProgress(LogSplit split, EventTime<T>.@Nullable SplitClock clock) {
    this.split = split;
    this.clock = clock;
    mark = split.position.mark();
    events = split.position.events();
  }

  /** Emits the row that the batch gave last. */
  void emit(RowBatch<T> batch, SourceOutput<T> output) {
    RecordAndPosition<T> row = batch.current();
    if (clock == null) {
      output.collect(row.getRecord());
    } else {
      clock.emit(row.getRecord(), output);
    }
    mark = batch.mark();
    events = row.getRecordSkipCount();
  }

  void finish() {
    if (clock != null) {
      clock.finish();
    }
  }

  LogSplit remainder() {
    return split.at(new Position(mark, events));
  }
}
