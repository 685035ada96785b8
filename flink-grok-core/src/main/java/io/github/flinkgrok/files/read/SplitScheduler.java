package io.github.flinkgrok.files.read;

import io.github.flinkgrok.files.read.SplitUpdate.Status;
import io.github.flinkgrok.files.tracking.Sighting;
import io.github.flinkgrok.row.RowOutput;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.annotation.Internal;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.jspecify.annotations.Nullable;

/**
 * Gives a reader's splits their turns. It never blocks and has no clock: news of the files and the
 * time both come from the polls. One thread may use it at a time.
 */
@Internal
public final class SplitScheduler<T> implements Closeable {
  /** How long a file with a backlog can keep the others waiting. */
  private static final int BATCHES_PER_TURN = 64;

  private final ReadingTools<T> tools;
  private final Map<Long, List<SplitCursor<T>>> byLog = new HashMap<>();

  /** Every split, with what the task was last told of it. */
  private final Map<SplitCursor<T>, Status> told = new ConcurrentHashMap<>();

  /** Those that time alone can give something to do. */
  private final Set<SplitCursor<T>> waiting = new LinkedHashSet<>();

  private final Set<SplitCursor<T>> due = new LinkedHashSet<>();
  private @Nullable SplitCursor<T> current;
  private int batchesInTurn;
  private long now;

  public SplitScheduler(LogTable table, RowOutput<T> output, MetricGroup metrics, Counter bytesIn) {
    tools = new ReadingTools<>(table, output, metrics, bytesIn);
  }

  public void add(LogSplit split) {
    SplitCursor<T> cursor = new SplitCursor<>(split, tools);
    if (cursor.isFollowed()) {
      byLog.computeIfAbsent(split.log().logId(), id -> new ArrayList<>(1)).add(cursor);
    }
    told.put(cursor, Status.READING);
    due.add(cursor);
  }

  /**
   * Takes in what a poll has found.
   *
   * @param complete whether these are all the logs there are, so that any other is gone
   * @return the ids of the quiet splits that have more to read
   */
  public List<Long> polled(long time, Collection<Sighting> sightings, boolean complete)
      throws IOException {
    now = time;
    Map<Long, Sighting> latest = new LinkedHashMap<>();
    if (complete) {
      byLog.forEach((id, cursors) -> latest.put(id, cursors.get(0).split().log().asGone()));
    }
    sightings.forEach(each -> latest.put(each.logId(), each));
    List<Long> woken = new ArrayList<>();
    for (Sighting sighting : latest.values()) {
      for (SplitCursor<T> cursor : byLog.getOrDefault(sighting.logId(), List.of())) {
        cursor.sighted(sighting);
        due.add(cursor);
        if (cursor.hasUnread() && told.replace(cursor, Status.QUIET, Status.READING)) {
          woken.add(cursor.split().id());
        }
      }
    }
    due.addAll(waiting);
    return woken;
  }

  /** Null if there is nothing to do until the next split or poll. */
  public @Nullable SplitUpdate<T> next() throws IOException {
    while (current != null || !due.isEmpty()) {
      SplitCursor<T> cursor = current != null ? current : due.iterator().next();
      if (current == null) {
        due.remove(cursor);
        current = cursor;
        batchesInTurn = 0;
      }
      if (batchesInTurn >= BATCHES_PER_TURN
          && cursor.isFollowed()
          && !due.isEmpty()
          && cursor.canPause()) {
        close();
        due.add(cursor);
        continue;
      }
      SplitUpdate<T> update = cursor.next(now);
      if (update != null) {
        batchesInTurn++;
        told.put(cursor, Status.READING);
        if (update.status() == Status.FINISHED) {
          close();
          forget(cursor);
        }
        return update;
      }
      close();
      Status status = endTurn(cursor);
      if (status != null) {
        return SplitUpdate.withoutRows(cursor.split(), status);
      }
    }
    return null;
  }

  private void forget(SplitCursor<T> cursor) {
    told.remove(cursor);
    due.remove(cursor);
    waiting.remove(cursor);
    byLog.computeIfPresent(
        cursor.split().log().logId(),
        (id, cursors) -> cursors.remove(cursor) && cursors.isEmpty() ? null : cursors);
  }

  /** The split's status, if the task does not know it yet. */
  private @Nullable Status endTurn(SplitCursor<T> cursor) {
    waiting.remove(cursor);

    if (!cursor.isQuiet(now)) {
      waiting.add(cursor);
    }
    boolean staysQuiet = told.get(cursor) == Status.QUIET && !cursor.hasUnread();
    Status status =
        cursor.isWithoutRows(now) || cursor.isQuiet(now) || staysQuiet
            ? Status.QUIET
            : Status.WAITING;
    return told.put(cursor, status) == status ? null : status;
  }

  /** Any thread may ask. */
  public long followedFiles() {
    return told.keySet().stream()
        .filter(cursor -> cursor.isFollowed() && cursor.split().to() == LogSplit.END)
        .count();
  }

  /** Any thread may ask. */
  public long unreadBytes() {
    return told.keySet().stream().mapToLong(cursor -> cursor.split().unreadBytes()).sum();
  }

  /** Closes the open file. */
  @Override
  public void close() throws IOException {
    SplitCursor<T> cursor = current;
    current = null;
    if (cursor != null) {
      cursor.pause();
    }
  }
}
