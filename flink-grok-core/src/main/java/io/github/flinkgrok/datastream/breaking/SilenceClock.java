package io.github.flinkgrok.datastream.breaking;

import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.ScheduledFuture;
import org.apache.flink.runtime.execution.Environment;
import org.apache.flink.runtime.io.network.api.writer.ResultPartitionWriter;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;
import org.apache.flink.util.function.RunnableWithException;

/**
 * Measures, in ticks, the time in which a task could have taken input. Lines may be waiting
 * upstream, so the clock stops while the job is down, paused or back-pressured.
 */
final class SilenceClock {
  private static final int MOST_TICKS_PER_TIMEOUT = 10;

  private final long tickMillis;
  private final long ticksPerTimeout;
  private long now;

  SilenceClock(Duration timeout) {
    tickMillis = Math.max(1, timeout.toMillis() / MOST_TICKS_PER_TIMEOUT);
    ticksPerTimeout = (timeout.toMillis() + tickMillis - 1) / tickMillis;
  }

  /** Runs {@code onTick} in the task's thread. However late a tick comes, it counts once. */
  void start(ProcessingTimeService timers, Environment task, RunnableWithException onTick) {
    ScheduledFuture<?> unused =
        timers.registerTimer(
            timers.getCurrentProcessingTime() + tickMillis,
            time -> {
              if (Arrays.stream(task.getAllWriters())
                  .allMatch(ResultPartitionWriter::isAvailable)) {
                now++;
                onTick.run();
              }
              start(timers, task, onTick);
            });
  }

  long now() {
    return now;
  }

  /** Whether a whole timeout has passed since a moment within that tick. */
  boolean isTimedOut(long tick) {
    return now - tick > ticksPerTimeout;
  }
}
