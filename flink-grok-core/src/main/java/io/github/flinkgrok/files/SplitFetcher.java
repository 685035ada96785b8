package io.github.flinkgrok.files;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.apache.flink.connector.base.source.reader.RecordsBySplits;
import org.apache.flink.connector.base.source.reader.RecordsWithSplitIds;
import org.apache.flink.connector.base.source.reader.splitreader.SplitReader;
import org.apache.flink.connector.base.source.reader.splitreader.SplitsChange;
import org.jspecify.annotations.Nullable;

/** Reads one split after another, on a thread beside the task's. */
final class SplitFetcher<T> implements SplitReader<SplitFetcher.Cursor<T>, LogSplit> {
  private final SplitOpener<T> opener;
  private final Queue<LogSplit> splits = new ArrayDeque<>();
  private @Nullable LogFileReader<T> reader;

  SplitFetcher(SplitOpener<T> opener) {
    this.opener = opener;
  }

  @Override
  public RecordsWithSplitIds<Cursor<T>> fetch() throws IOException {
    LogSplit split = splits.element();
    if (reader == null) {
      reader = opener.open(split);
    }
    RowBatch<T> batch = reader == null ? null : reader.readBatch();
    if (batch != null) {
      return new Cursor<>(split.splitId(), batch);
    }
    close();
    splits.remove();
    return new RecordsBySplits<>(Map.of(), Set.of(split.splitId()));
  }

  @Override
  public void handleSplitsChanges(SplitsChange<LogSplit> added) {
    splits.addAll(added.splits());
  }

  @Override
  public void wakeUp() {}

  @Override
  public void close() throws IOException {
    if (reader != null) {
      reader.close();
      reader = null;
    }
  }

  /** A batch, which stands for each of its rows in turn. */
  static final class Cursor<T> implements RecordsWithSplitIds<Cursor<T>> {
    final RowBatch<T> batch;
    private @Nullable String splitId;

    Cursor(String splitId, RowBatch<T> batch) {
      this.splitId = splitId;
      this.batch = batch;
    }

    @Override
    public @Nullable String nextSplit() {
      String once = splitId;
      splitId = null;
      return once;
    }

    @Override
    public @Nullable Cursor<T> nextRecordFromSplit() {
      return batch.next() == null ? null : this;
    }

    @Override
    public Set<String> finishedSplits() {
      return Set.of();
    }
  }
}
