package io.github.flinkgrok.files.source;

import io.github.flinkgrok.files.read.LogSplit;
import io.github.flinkgrok.files.read.LogTable;
import io.github.flinkgrok.files.read.Position;
import io.github.flinkgrok.files.read.SplitScheduler;
import io.github.flinkgrok.files.read.SplitUpdate;
import io.github.flinkgrok.files.read.SplitUpdate.Status;
import io.github.flinkgrok.row.RowOutput;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.groups.SourceReaderMetricGroup;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Emits the rows of its splits, tells the enumerator their watermark, and emits the source's. */
final class LogSourceReader<T> implements SourceReader<T, LogSplit> {
  /** Flink's default for periodic watermarks. */
  private static final long REPORT_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private static final int ROWS_PER_LOOK_AT_THE_CLOCK = 64;

  private final SourceReaderContext context;
  private final ReadingThread<T> thread;
  private final @Nullable EventTimes<T> times;
  private final boolean follows;
  private final Counter rowsIn;

  /** Each as it was before the current update. */
  private final Map<Long, LogSplit> splits = new LinkedHashMap<>();

  /**
   * Those that have not been read up to date yet. Another split is asked for once there is none.
   */
  private final Set<Long> catchingUp = new HashSet<>();

  private @Nullable SplitUpdate<T> update;
  private EventTimes<T>.@Nullable SplitClock clock;
  private int emittedRows;

  /** How many more rows the query can use of this reader. */
  private long rowsWanted;

  private boolean limitReported;

  private boolean started;
  private boolean asked;
  private final CompletableFuture<Void> noMoreSplits = new CompletableFuture<>();
  private long splitsReceived;
  private long poll;
  private long lastCheckpoint;
  private @Nullable ReaderReport reported;
  private long reportedAt;
  private long announced = Long.MIN_VALUE;
  private long emitted = Long.MIN_VALUE;

  /**
   * @param watermarks null if rows have no event time
   */
  LogSourceReader(
      SourceReaderContext context,
      LogTable table,
      RowOutput<T> output,
      @Nullable WatermarkStrategy<T> watermarks) {
    this.context = context;
    SourceReaderMetricGroup metrics = context.metricGroup();
    SplitScheduler<T> scheduler =
        new SplitScheduler<>(
            table, output, metrics, metrics.getIOMetricGroup().getNumBytesInCounter());
    metrics.setPendingBytesGauge(scheduler::unreadBytes);
    metrics.addGroup("grok").gauge("followedFiles", (Gauge<Long>) scheduler::followedFiles);
    rowsIn = metrics.getIOMetricGroup().getNumRecordsInCounter();
    thread = new ReadingThread<>(scheduler);
    times = watermarks == null ? null : new EventTimes<>(metrics, watermarks);
    follows = table.files().monitorInterval() != null;
    rowsWanted = table.pushDown().limit();
  }

  @Override
  public void start() {
    started = true;
    thread.start();
    askIfCaughtUp();
  }

  @Override
  public void addSplits(List<LogSplit> added) {
    for (LogSplit split : added) {
      splits.put(split.id(), split);
      catchingUp.add(split.id());
      wake(split.id());
      thread.add(split);
    }
    if (started) {
      splitsReceived += added.size();
      asked = false;
    }
  }

  @Override
  public InputStatus pollNext(ReaderOutput<T> output) throws Exception {
    if (announced > emitted) {
      emitted = announced;
      output.emitWatermark(new Watermark(emitted));
    }
    if (rowsWanted == 0) {
      return stopAtLimit();
    }
    if (update == null) {
      return takeNext();
    }
    if (emittedRows == update.rows().size()) {
      if (update.status() == Status.FINISHED) {
        output.releaseOutputForSplit(update.after().splitId());
      }
      complete(update);
      return InputStatus.MORE_AVAILABLE;
    }
    T row = update.rows().row(emittedRows++);
    rowsIn.inc();
    rowsWanted--;
    if (clock == null) {
      output.collect(row);
    } else {
      clock.emit(row, output);
      if (emittedRows % ROWS_PER_LOOK_AT_THE_CLOCK == 0
          && update.overtaken() == SplitUpdate.NONE_OVERTAKEN
          && isReportDue()) {
        clock.publish(0, SplitUpdate.NONE_OVERTAKEN);
        report();
      }
    }
    return InputStatus.MORE_AVAILABLE;
  }

  /** The enumerator must agree first, since an event to a reader that has ended fails the job. */
  private InputStatus stopAtLimit() {
    if (!limitReported) {
      limitReported = true;
      context.sendSourceEventToCoordinator(new LimitReached());
    }
    return noMoreSplits.isDone() ? InputStatus.END_OF_INPUT : InputStatus.NOTHING_AVAILABLE;
  }

  private InputStatus takeNext() throws Exception {
    ReadingThread.Output<T> next = thread.poll();
    if (next instanceof ReadingThread.Read<T> read) {
      update = read.update();
      emittedRows = 0;
      boolean hasRead = read.update().status() == Status.READING || read.update().rows().size() > 0;
      clock = hasRead ? wake(read.update().after().id()) : null;
    } else if (next instanceof ReadingThread.Polled<T> polled) {
      polled.woken().forEach(this::wake);
      poll = polled.poll();
      report();
    } else if (next instanceof ReadingThread.Failed<T> failed) {
      ExceptionUtils.rethrowException(failed.failure());
    } else {
      if (catchingUp.isEmpty() || isReportDue()) {
        report();
      }
      return noMoreSplits.isDone() && splits.isEmpty()
          ? InputStatus.END_OF_INPUT
          : InputStatus.NOTHING_AVAILABLE;
    }
    return InputStatus.MORE_AVAILABLE;
  }

  private void complete(SplitUpdate<T> done) {
    long id = done.after().id();
    // The rows of a batch that was broken off come from beyond its position, and count with its
    // rest.
    if (clock != null
        && (done.after().position().progress().events() == 0
            || done.overtaken() == SplitUpdate.NONE_OVERTAKEN)) {
      Position position = done.after().position();
      long offset = position.offset() - position.unfinishedLine().length;
      clock.publish(offset, done.overtaken());
    }
    if (done.status() == Status.FINISHED) {
      splits.remove(id);
    } else {
      splits.put(id, done.after());
    }
    if (times != null && (done.status() == Status.QUIET || done.status() == Status.FINISHED)) {
      times.release(id, done.status() == Status.FINISHED);
    }
    update = null;
    if (done.status() != Status.READING && catchingUp.remove(id)) {
      askIfCaughtUp();
    } else if (isReportDue()) {
      report();
    }
  }

  private EventTimes<T>.@Nullable SplitClock wake(long split) {
    return times == null ? null : times.wake(split);
  }

  private void askIfCaughtUp() {
    report();
    if (catchingUp.isEmpty() && !asked && !noMoreSplits.isDone()) {
      asked = true;
      context.sendSplitRequest();
    }
  }

  private boolean isReportDue() {
    return System.nanoTime() - reportedAt >= REPORT_NANOS;
  }

  private void report() {
    ReaderReport report =
        new ReaderReport(
            poll,
            lastCheckpoint,
            splitsReceived,
            times == null ? Long.MAX_VALUE : times.lowest(),
            times == null ? Long.MIN_VALUE : times.highest());
    reportedAt = System.nanoTime();
    if ((follows || times != null) && !report.equals(reported)) {
      reported = report;
      context.sendSourceEventToCoordinator(report);
    }
  }

  @Override
  public void handleSourceEvents(SourceEvent event) {
    if (event instanceof PollNews news) {
      thread.add(news);
    } else {
      announced = ((WatermarkNews) event).watermark();
      thread.wakeTask();
    }
  }

  @Override
  public void notifyNoMoreSplits() {
    noMoreSplits.complete(null);
    thread.wakeTask();
  }

  @Override
  public CompletableFuture<Void> isAvailable() {
    if (limitReported) {
      return noMoreSplits;
    }
    return update != null ? CompletableFuture.completedFuture(null) : thread.available();
  }

  @Override
  public List<LogSplit> snapshotState(long checkpoint) {
    if (follows) {
      // The enumerator waits for the next report, which a stop with a savepoint never sends.
      lastCheckpoint = checkpoint;
      reportedAt = System.nanoTime() - REPORT_NANOS;
      thread.wakeTask();
    }
    Map<Long, LogSplit> state = new LinkedHashMap<>(splits);
    if (update != null && emittedRows > 0) {
      state.put(
          update.before().id(),
          update.before().after(update.rows().progressAfter(emittedRows - 1)));
    }
    return List.copyOf(state.values());
  }

  @Override
  public void close() throws InterruptedException {
    thread.close();
  }
}
