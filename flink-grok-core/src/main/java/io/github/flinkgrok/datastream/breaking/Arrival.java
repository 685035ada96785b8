package io.github.flinkgrok.datastream.breaking;

import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.eventtime.TimestampAssigner;

/**
 * A record in whose bytes an event may yet turn out to begin.
 *
 * @param offset where its bytes start in its key's stream
 * @param timestamp its own, or {@link TimestampAssigner#NO_TIMESTAMP}
 * @param watermark the input's watermark when it came
 * @param tick the {@link SilenceClock}'s when it came, which is not saved
 */
@Internal
public record Arrival<T>(T record, long offset, long timestamp, long watermark, long tick) {
  public Arrival<T> with(T other) {
    return new Arrival<>(other, offset, timestamp, watermark, tick);
  }
}
