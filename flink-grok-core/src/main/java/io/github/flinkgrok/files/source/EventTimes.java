package io.github.flinkgrok.files.source;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.TimestampAssignerSupplier;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.util.clock.RelativeClock;
import org.apache.flink.util.clock.SystemClock;

/**
 * Runs a watermark strategy for each split of one reader. Flink would send its watermarks straight
 * downstream; here they go to the {@link SharedWatermark}.
 */
final class EventTimes<T>
    implements WatermarkGeneratorSupplier.Context, TimestampAssignerSupplier.Context {
  private final MetricGroup metrics;
  private final WatermarkStrategy<T> strategy;
  private final TimestampAssigner<T> timestamps;
  private final Map<Long, SplitClock> clocks = new HashMap<>();

  /** How many of the splits that hold the watermark stand at each value. */
  private final NavigableMap<Long, Integer> holding = new TreeMap<>();

  private long highest = Long.MIN_VALUE;

  EventTimes(MetricGroup metrics, WatermarkStrategy<T> strategy) {
    this.metrics = metrics;
    this.strategy = strategy;
    timestamps = strategy.createTimestampAssigner(this);
  }

  /** Makes a split hold the watermark, from where it last stood. */
  SplitClock wake(long split) {
    SplitClock clock = clocks.computeIfAbsent(split, id -> new SplitClock());
    if (!clock.holds) {
      clock.holds = true;
      holding.merge(clock.published, 1, Integer::sum);
    }
    return clock;
  }

  void release(long split, boolean forGood) {
    SplitClock clock = forGood ? clocks.remove(split) : clocks.get(split);
    if (clock != null && clock.holds) {
      clock.holds = false;
      uncount(clock.published);
    }
  }

  private void uncount(long watermark) {
    holding.computeIfPresent(watermark, (value, count) -> count == 1 ? null : count - 1);
  }

  long lowest() {
    return holding.isEmpty() ? Long.MAX_VALUE : holding.firstKey();
  }

  long highest() {
    return highest;
  }

  @Override
  public MetricGroup getMetricGroup() {
    return metrics;
  }

  @Override
  public RelativeClock getInputActivityClock() {
    return SystemClock.getInstance();
  }

  /** The event time of one split, which knows nothing of the others'. */
  final class SplitClock implements WatermarkOutput {
    private final WatermarkGenerator<T> generator =
        strategy.createWatermarkGenerator(EventTimes.this);

    /** The watermarks that wait for a pending event, by the offset at which they were reached. */
    private final NavigableMap<Long, Long> heldBack = new TreeMap<>();

    private long watermark = Long.MIN_VALUE;
    private long published = Long.MIN_VALUE;
    private boolean holds;

    void emit(T row, SourceOutput<T> output) {
      long timestamp = timestamps.extractTimestamp(row, TimestampAssigner.NO_TIMESTAMP);
      output.collect(row, timestamp);
      generator.onEvent(row, timestamp, this);
    }

    /**
     * Lets the rows so far count, but for those that have overtaken a pending event. The split must
     * hold the watermark.
     *
     * @param offset up to which the bytes of those rows were read
     */
    void publish(long offset, long overtaken) {
      generator.onPeriodicEmit(this);
      heldBack.put(offset, watermark);
      Map<Long, Long> due = heldBack.headMap(overtaken, true);
      uncount(published);
      due.values().forEach(value -> published = Math.max(published, value));
      due.clear();
      holding.merge(published, 1, Integer::sum);
      highest = Math.max(highest, published);
    }

    @Override
    public void emitWatermark(Watermark next) {
      watermark = Math.max(watermark, next.getTimestamp());
    }

    /** The quiet period decides that. */
    @Override
    public void markIdle() {}

    @Override
    public void markActive() {}
  }
}
