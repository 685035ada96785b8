package io.github.flinkgrok.datastream.breaking;

import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.eventtime.TimestampAssigner;

/**
 * A record that is kept because a pending event may begin in it.
 *
 * @param offset where its bytes start in its key's stream
 * @param timestamp its own, or {@link TimestampAssigner#NO_TIMESTAMP}
 * @param watermark the input's watermark when it came
 * @param tick the time of the {@link SilenceClock} when it came; not saved
 */
@Internal
public record Arrival<T>(T record, long offset, long timestamp, long watermark, long tick) {
  public Arrival<T> with(T other) {
    return new Arrival<>(other, offset, timestamp, watermark, tick);
  }
}
