package io.github.flinkgrok.files;

import io.github.flinkgrok.files.read.LogSplit;
import io.github.flinkgrok.files.read.SplitScheduler;
import io.github.flinkgrok.files.read.SplitUpdate;
import io.github.flinkgrok.files.read.SplitUpdate.Status;
import io.github.flinkgrok.files.source.SourceState;
import io.github.flinkgrok.files.tracking.FolderTracker;
import io.github.flinkgrok.files.tracking.Sighting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.flink.table.data.RowData;

/**
 * A job that follows a folder, without a cluster, threads or a clock. Its sink is exactly-once: a
 * restore takes back the rows since the last checkpoint.
 */
final class Following {
  /** How many readers a large file is divided for. */
  private static final int READERS = 2;

  Reading reading;
  long now = 1_000_000;
  final List<String> rows = new ArrayList<>();
  final Map<Long, Status> statuses = new HashMap<>();

  private FolderTracker tracker;
  private SplitScheduler<RowData> scheduler;
  private final Map<Long, LogSplit> splits = new LinkedHashMap<>();
  private SplitUpdate<RowData> update;
  private int emitted;
  private long nextSplitId;
  private boolean polled;
  private boolean told;

  private byte[] checkpoint;
  private int committedRows;

  Following(Object path, String... keysAndValues) throws IOException {
    reading = reading(path, keysAndValues);
    checkpoint =
        reading.states.serialize(new SourceState(false, 0, 0, 0, List.of(), List.of(), List.of()));
    restore();
  }

  static Reading reading(Object path, String... keysAndValues) {
    String[] defaults = {
      "source.monitor-interval", "1 s", "source.quiet-period", "20 s", "grok.max-errors", "0"
    };
    return new Reading(path, false, ArrayUtils.addAll(defaults, keysAndValues));
  }

  void poll(long millisLater) throws IOException {
    now += millisLater;
    FolderTracker.Poll poll = tracker.poll(now);
    Map<Long, Sighting> news = new HashMap<>();
    (told ? List.<Sighting>of() : tracker.sightings()).forEach(log -> news.put(log.logId(), log));
    poll.changes().forEach(log -> news.put(log.logId(), log));
    for (FolderTracker.NewLog log : poll.newLogs()) {
      reading
          .table
          .split(log.sighting(), log.from(), READERS, () -> nextSplitId++)
          .forEach(this::add);
    }
    scheduler.polled(now, news.values(), !told);
    polled = told = true;
  }

  /** Emits up to so many rows. */
  void read(int count) throws IOException {
    for (int left = count; left > 0; ) {
      if (update == null) {
        update = scheduler.next();
        emitted = 0;
      }
      if (update == null) {
        return;
      }
      for (; left > 0 && emitted < update.rows().size(); left--) {
        rows.add(reading.text(update.rows().row(emitted++)));
      }
      if (left > 0) {
        LogSplit after = update.after();
        splits.compute(
            after.id(), (id, earlier) -> update.status() == Status.FINISHED ? null : after);
        statuses.put(after.id(), update.status());
        update = null;
      }
    }
  }

  /** Polls and reads once a second, for so long. */
  List<String> run(int seconds) throws IOException {
    for (int left = seconds; left > 0; left--) {
      poll(1000);
      read(Integer.MAX_VALUE);
    }
    return rows;
  }

  /** Lets every wait run out. */
  List<String> settle() throws IOException {
    for (int i = 0; i < 4; i++) {
      poll(i == 0 ? 1 : 50_000);
      read(Integer.MAX_VALUE);
    }
    return rows;
  }

  void checkpoint() throws IOException {

    Map<Long, LogSplit> state = new LinkedHashMap<>(splits);
    if (update != null && emitted > 0) {
      state.put(
          update.before().id(), update.before().after(update.rows().progressAfter(emitted - 1)));
    }
    checkpoint =
        reading.states.serialize(
            new SourceState(
                polled,
                nextSplitId,
                tracker.nextId(),
                0,
                List.copyOf(state.values()),
                tracker.known(),
                List.of()));
    committedRows = rows.size();
  }

  void restore() throws IOException {

    close();
    SourceState state = reading.states.deserialize(reading.states.getVersion(), checkpoint);
    tracker =
        new FolderTracker(
            reading.table.files(), state.known(), state.nextLogId(), state.listed(), now);
    scheduler = reading.newScheduler();
    splits.clear();
    state.pending().forEach(this::add);
    nextSplitId = state.nextSplitId();
    polled = state.listed();
    told = false;
    update = null;
    rows.subList(committedRows, rows.size()).clear();
  }

  private void add(LogSplit split) {
    splits.put(split.id(), split);
    scheduler.add(split);
  }

  int knownFiles() {
    return tracker.known().size();
  }

  int splitCount() {
    return splits.size();
  }

  void close() throws IOException {
    if (scheduler != null) {
      scheduler.close();
    }
  }
}
