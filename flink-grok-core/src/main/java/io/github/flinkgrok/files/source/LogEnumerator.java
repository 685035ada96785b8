package io.github.flinkgrok.files.source;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.files.listing.ListedFile;
import io.github.flinkgrok.files.pruning.FileSelection;
import io.github.flinkgrok.files.read.LogSplit;
import io.github.flinkgrok.files.read.LogTable;
import io.github.flinkgrok.files.tracking.FolderSnapshot;
import io.github.flinkgrok.files.tracking.FolderTracker;
import io.github.flinkgrok.files.tracking.KnownFile;
import io.github.flinkgrok.files.tracking.Sighting;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.api.connector.source.SupportsHandleExecutionAttemptSourceEvent;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds files, cuts them into splits, hands those out oldest first, tells the readers how their
 * logs have changed, and keeps the watermark.
 */
final class LogEnumerator
    implements SplitEnumerator<LogSplit, SourceState>, SupportsHandleExecutionAttemptSourceEvent {
  private static final Logger LOG = LoggerFactory.getLogger(LogEnumerator.class);

  private static final int SIGHTINGS_PER_PAGE = 128;

  /** A poll, with the tracker's state after it. Only the polling thread touches the tracker. */
  private record Scan(FolderTracker.Poll poll, List<KnownFile> known, long nextLogId) {}

  /** A reader that runs. An event to one that has ended fails the job. */
  private static final class Reader {
    long splitsSent;
    long watermarkSent = Long.MIN_VALUE;
    long pollSent;

    /** Whether it has taken in the last news. A slow one gets the polls since then in one. */
    boolean awaitsNews;

    /** A checkpoint that may end it, until it has gone on after that; else 0. */
    long mayEndAt;

    /** Null until it has been told of all logs. */
    @Nullable Map<Long, Sighting> unsent;

    void outlived(long checkpoint) {
      mayEndAt = checkpoint >= mayEndAt ? 0 : mayEndAt;
    }
  }

  private final SplitEnumeratorContext<LogSplit> context;
  private final LogTable table;
  private final Queue<LogSplit> pending =
      new PriorityQueue<>(
          Comparator.comparing((LogSplit split) -> split.log().named(), ListedFile.OLDEST_FIRST)
              .thenComparingLong(LogSplit::id));
  private final Map<Integer, Reader> readers = new HashMap<>();
  private final Set<Integer> asking = new LinkedHashSet<>();
  private final SharedWatermark watermark;

  /** The latest sighting of each log that is followed. */
  private final Map<Long, Sighting> logs = new HashMap<>();

  /** A reader that fails before the next checkpoint has to hear again how long these logs were. */
  private final Map<Long, Long> goneAfterCheckpoint = new HashMap<>();

  private long lastCheckpoint;

  /** The clauses of the query for which files or rows have been left unread. */
  private final Set<String> leftOutBy = new LinkedHashSet<>();

  private List<KnownFile> known;
  private boolean listed;
  private long nextSplitId;
  private long nextLogId;
  private long polls;
  private long polledAt;

  /** Whether there are files that are neither pending nor with a reader, and may have old rows. */
  private boolean backlog;

  private final AtomicLong pendingBytes = new AtomicLong();

  LogEnumerator(SplitEnumeratorContext<LogSplit> context, LogTable table, SourceState state) {
    this.context = context;
    this.table = table;
    state.pending().forEach(this::enqueue);
    watermark = new SharedWatermark(state.reached());
    known = state.known();
    listed = state.listed();
    nextSplitId = state.nextSplitId();
    nextLogId = state.nextLogId();
    backlog = follows();
    // A job that goes on to follow the files finds those that were left out as new ones.
    if (!follows()) {
      leftOutBy.addAll(state.leftOutBy());
    }
  }

  private boolean follows() {
    return table.files().monitorInterval() != null;
  }

  @Override
  public void start() {
    context.metricGroup().setUnassignedSplitsGauge(() -> (long) pending.size());
    context.metricGroup().gauge("unassignedBytes", (Gauge<Long>) pendingBytes::get);
    refuseWiderQuery();
    Duration interval = table.files().monitorInterval();
    if (interval != null) {
      FolderTracker tracker =
          new FolderTracker(table.files(), known, nextLogId, listed, System.currentTimeMillis());
      tracker.sightings().forEach(log -> logs.put(log.logId(), log));
      context.callAsync(
          () ->
              new Scan(tracker.poll(System.currentTimeMillis()), tracker.known(), tracker.nextId()),
          this::polled,
          0,
          interval.toMillis());
    } else if (!listed) {
      FileSelection selection = table.newSelection();
      context.callAsync(
          () -> FolderSnapshot.take(table.files(), selection),
          (files, failure) -> listed(files, selection.leftOutAny(), failure));
    }
  }

  private void refuseWiderQuery() {
    List<String> dropped = new ArrayList<>(leftOutBy);
    dropped.removeAll(table.pushDown().clauses());
    if (!dropped.isEmpty()) {
      throw new SuppressRestartsException(
          new FlinkRuntimeException(
              ("Cannot restore the read of %s: it left files unread for %s, which the query no longer has."
                      + " Restore it with that, or start it anew.")
                  .formatted(
                      quote(table.files().path()), printable(String.join(" AND ", dropped)))));
    }
  }

  private void listed(List<Sighting> files, boolean filtered, @Nullable Throwable failure) {
    rethrow(failure);
    if (filtered) {
      table.pushDown().filters().forEach(filter -> leftOutBy.add(filter.text()));
    }
    listed = true;
    known = new ArrayList<>();
    for (Sighting file : files) {
      known.add(KnownFile.passed(nextLogId++, file.named(), file.content(), file.seen()));
      split(file, 0);
    }
    proceed();
  }

  private void polled(Scan scan, @Nullable Throwable failure) {
    rethrow(failure);
    listed = true;
    known = scan.known();
    nextLogId = scan.nextLogId();
    polls++;
    polledAt = scan.poll().time();
    backlog = scan.poll().backlog();
    for (Sighting change : scan.poll().changes()) {
      logs.compute(
          change.logId(), (id, earlier) -> change.gone() && lastCheckpoint == 0 ? null : change);
      if (change.gone() && lastCheckpoint > 0) {
        goneAfterCheckpoint.put(change.logId(), lastCheckpoint);
      }
      for (Reader reader : readers.values()) {
        if (reader.unsent != null) {
          reader.unsent.put(change.logId(), change);
        }
      }
    }
    scan.poll().newLogs().forEach(log -> split(log.sighting(), log.from()));
    proceed();
  }

  private static void rethrow(@Nullable Throwable failure) {
    if (failure != null) {
      throw new FlinkRuntimeException(failure.getMessage(), failure);
    }
  }

  private void split(Sighting log, long from) {
    table
        .split(log, from, context.currentParallelism(), () -> nextSplitId++)
        .forEach(this::enqueue);
  }

  private void enqueue(LogSplit split) {
    pending.add(split);
    pendingBytes.addAndGet(split.unreadBytes());
  }

  @Override
  public void addReader(int reader) {
    readers.put(reader, new Reader());
  }

  @Override
  public void handleSplitRequest(int reader, @Nullable String host) {
    asking.add(reader);
    proceed();
  }

  @Override
  public void handleSourceEvent(int id, SourceEvent event) {
    if (!(event instanceof ReaderReport report)) {
      stopAtLimit(id);
      return;
    }
    Reader reader = readers.get(id);
    if (reader != null) {
      reader.outlived(report.checkpoint());
      reader.awaitsNews = follows() && report.poll() == reader.pollSent;
      if (report.splitsReceived() == reader.splitsSent) {
        watermark.report(id, report);
      }
      proceed();
    }
  }

  /**
   * Flink calls this instead under speculative execution. That is in batch mode, which needs no
   * watermark.
   */
  @Override
  public void handleSourceEvent(int reader, int attempt, SourceEvent event) {
    if (event instanceof LimitReached) {
      stopAtLimit(reader);
    }
  }

  private void stopAtLimit(int reader) {
    leftOutBy.add(table.pushDown().limitClause());
    if (readers.containsKey(reader)) {
      dismiss(reader);
    }
  }

  private void dismiss(int reader) {
    asking.remove(reader);
    readers.remove(reader);
    context.signalNoMoreSplits(reader);
  }

  /** Flink calls this for every reader that has failed, with or without splits. */
  @Override
  public void addSplitsBack(List<LogSplit> splits, int reader) {
    splits.forEach(this::enqueue);
    asking.remove(reader);
    readers.remove(reader);
    watermark.restart(reader);
  }

  private void proceed() {
    // A restored split's sighting is stale until the first poll.
    if (!follows() || polls > 0) {
      List.copyOf(asking).forEach(this::serve);
    }
    long current =
        pending.isEmpty() && !backlog
            ? watermark.advance(context.currentParallelism())
            : Long.MIN_VALUE;
    readers.forEach((id, reader) -> tell(id, reader, current));
  }

  private boolean takesEvents(int id) {
    Reader reader = readers.get(id);
    return context.registeredReaders().containsKey(id) && (reader == null || reader.mayEndAt == 0);
  }

  private void serve(int id) {
    Reader reader = readers.get(id);
    if (!takesEvents(id)) {
      return;
    }
    LogSplit split = pending.poll();
    if (split != null) {
      LOG.debug("Reader {} gets {}.", id, split);
      pendingBytes.addAndGet(-split.unreadBytes());
      asking.remove(id);
      watermark.hold(id);
      if (reader != null) {
        reader.splitsSent++;
      }
      context.assignSplit(
          follows()
              ? split.with(logs.getOrDefault(split.log().logId(), split.log().asGone()))
              : split,
          id);
    } else if (listed && !follows()) {
      dismiss(id);
    }
  }

  private void tell(int id, Reader reader, long currentWatermark) {
    if (!takesEvents(id)) {
      return;
    }
    if (reader.awaitsNews && polls > reader.pollSent) {
      Map<Long, Sighting> news = reader.unsent == null ? logs : reader.unsent;
      List<Sighting> all = List.copyOf(news.values());
      for (int from = 0; from == 0 || from < all.size(); from += SIGHTINGS_PER_PAGE) {
        int to = Math.min(all.size(), from + SIGHTINGS_PER_PAGE);
        context.sendEventToSourceReader(
            id,
            new PollNews(
                polls,
                polledAt,
                List.copyOf(all.subList(from, to)),
                reader.unsent == null,
                to < all.size()));
      }
      reader.unsent = new HashMap<>();
      reader.pollSent = polls;
      reader.awaitsNews = false;
    }
    if (currentWatermark > reader.watermarkSent) {
      reader.watermarkSent = currentWatermark;
      context.sendEventToSourceReader(id, new WatermarkNews(currentWatermark));
    }
  }

  @Override
  public SourceState snapshotState(long checkpoint) {
    lastCheckpoint = checkpoint;
    if (follows()) {
      readers.values().forEach(reader -> reader.mayEndAt = checkpoint);
    }
    return new SourceState(
        listed,
        nextSplitId,
        nextLogId,
        watermark.reached(),
        List.copyOf(pending),
        known,
        List.copyOf(leftOutBy));
  }

  @Override
  public void notifyCheckpointComplete(long checkpoint) {
    goneAfterCheckpoint.forEach(
        (id, before) ->
            logs.computeIfPresent(
                id, (same, log) -> before < checkpoint && log.gone() ? null : log));
    goneAfterCheckpoint.values().removeIf(before -> before < checkpoint);
  }

  @Override
  public void notifyCheckpointAborted(long checkpoint) {
    readers.values().forEach(reader -> reader.outlived(checkpoint));
  }

  @Override
  public void close() {}
}
