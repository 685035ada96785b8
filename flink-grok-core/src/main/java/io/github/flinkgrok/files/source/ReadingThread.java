package io.github.flinkgrok.files.source;

import io.github.flinkgrok.files.read.LogSplit;
import io.github.flinkgrok.files.read.SplitScheduler;
import io.github.flinkgrok.files.read.SplitUpdate;
import io.github.flinkgrok.files.tracking.Sighting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.flink.connector.base.source.reader.synchronization.FutureCompletingBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Reads and parses beside the task's thread, which only emits the rows. */
final class ReadingThread<T> implements AutoCloseable {
  private static final int BATCHES_AHEAD = 2;
  private static final long CLOSE_MILLIS = 30_000;

  /** What the task gets, in the order in which it happened. */
  sealed interface Output<T> {}

  record Read<T>(SplitUpdate<T> update) implements Output<T> {}

  /**
   * @param woken the ids of the quiet splits for which the poll has more
   */
  record Polled<T>(long poll, List<Long> woken) implements Output<T> {}

  record Failed<T>(Throwable failure) implements Output<T> {}

  private interface Request {
    void run() throws IOException, InterruptedException;
  }

  private final SplitScheduler<T> scheduler;
  private final BlockingQueue<Request> requests = new LinkedBlockingQueue<>();
  private final FutureCompletingBlockingQueue<Output<T>> outputs =
      new FutureCompletingBlockingQueue<>(BATCHES_AHEAD);
  private final List<Sighting> pages = new ArrayList<>();
  private final Thread thread;
  private volatile boolean closed;

  ReadingThread(SplitScheduler<T> scheduler) {
    this.scheduler = scheduler;
    thread = new Thread(this::run, "Reading files for " + Thread.currentThread().getName());
    thread.setDaemon(true);
  }

  void start() {
    thread.start();
  }

  void add(LogSplit split) {
    requests.add(() -> scheduler.add(split));
  }

  void add(PollNews news) {
    pages.addAll(news.sightings());
    if (!news.more()) {
      List<Sighting> sightings = List.copyOf(pages);
      pages.clear();
      requests.add(
          () ->
              put(
                  new Polled<>(
                      news.poll(), scheduler.polled(news.time(), sightings, news.complete()))));
    }
  }

  @Nullable Output<T> poll() {
    return outputs.poll();
  }

  CompletableFuture<Void> available() {
    return outputs.getAvailabilityFuture();
  }

  /** Makes Flink poll the reader, although there may be no rows. */
  void wakeTask() {
    outputs.notifyAvailable();
  }

  private void run() {
    try (scheduler) {
      while (!closed) {
        for (Request request; (request = requests.poll()) != null; ) {
          request.run();
        }
        SplitUpdate<T> update = scheduler.next();
        if (update == null) {
          requests.take().run();
        } else {
          put(new Read<>(update));
        }
      }
    } catch (Throwable failure) {
      // Even an Error has to reach the task, or the job would wait for ever.
      try {
        put(new Failed<>(failure));
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private void put(Output<T> output) throws InterruptedException {
    if (!closed) {
      outputs.put(0, output);
    }
  }

  @Override
  public void close() throws InterruptedException {
    closed = true;
    thread.interrupt();
    thread.join(CLOSE_MILLIS);
  }
}
