package io.github.flinkgrok.files;

import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.TimestampAssignerSupplier;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.util.clock.RelativeClock;
import org.apache.flink.util.clock.SystemClock;
import org.jspecify.annotations.Nullable;

/**
 * Runs a watermark strategy for one reader. Flink would send its watermarks straight downstream;
 * here they go to the {@link SharedWatermark}.
 */
final class EventTime<T>
    implements WatermarkGeneratorSupplier.Context, TimestampAssignerSupplier.Context {
  /** Flink's default for periodic watermarks. */
  private static final long REPORT_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  private static final int ROWS_PER_LOOK_AT_THE_CLOCK = 64;

  private final SourceReaderContext context;
  private final @Nullable WatermarkStrategy<T> strategy;
  private long reached = Long.MIN_VALUE;

  EventTime(SourceReaderContext context, @Nullable WatermarkStrategy<T> strategy) {
    this.context = context;
    this.strategy = strategy;
  }

  /**
   * Null without a strategy.
   *
   * @param isOnlySplit whether the split speaks for the reader, who may have more after a restore
   */
  @Nullable SplitClock ofSplit(BooleanSupplier isOnlySplit) {
    return strategy == null ? null : new SplitClock(strategy, isOnlySplit);
  }

  /** Reports the highest watermark of the finished splits, when no other is left. */
  void reportReached() {
    report(reached);
  }

  private void report(long watermark) {
    if (watermark > Long.MIN_VALUE) {
      context.sendSourceEventToCoordinator(new WatermarkEvent(watermark));
    }
  }

  @Override
  public MetricGroup getMetricGroup() {
    return context.metricGroup();
  }

  @Override
  public RelativeClock getInputActivityClock() {
    return SystemClock.getInstance();
  }

  /** The event time of one split, which knows nothing of the others'. */
  final class SplitClock implements WatermarkOutput {
    private final TimestampAssigner<T> timestamps;
    private final WatermarkGenerator<T> generator;
    private final BooleanSupplier isOnlySplit;
    private long watermark = Long.MIN_VALUE;
    private long reportedAt = System.nanoTime();
    private int rows;

    private SplitClock(WatermarkStrategy<T> strategy, BooleanSupplier isOnlySplit) {
      timestamps = strategy.createTimestampAssigner(EventTime.this);
      generator = strategy.createWatermarkGenerator(EventTime.this);
      this.isOnlySplit = isOnlySplit;
    }

    void emit(T row, SourceOutput<T> output) {
      long timestamp = timestamps.extractTimestamp(row, TimestampAssigner.NO_TIMESTAMP);
      output.collect(row, timestamp);
      generator.onEvent(row, timestamp, this);
      if (++rows % ROWS_PER_LOOK_AT_THE_CLOCK == 0
          && System.nanoTime() - reportedAt >= REPORT_NANOS
          && isOnlySplit.getAsBoolean()) {
        reportedAt = System.nanoTime();
        generator.onPeriodicEmit(this);
        report(watermark);
      }
    }

    void finish() {
      generator.onPeriodicEmit(this);
      reached = Math.max(reached, watermark);
    }

    @Override
    public void emitWatermark(Watermark next) {
      watermark = Math.max(watermark, next.getTimestamp());
    }

    /** A finished file has no pauses. */
    @Override
    public void markIdle() {}

    @Override
    public void markActive() {}
  }
}
