package io.github.flinkgrok.files.read;

import org.apache.flink.annotation.Internal;

/**
 * How many events and rejects have left a breaker since some point, from which a restored reader
 * breaks them again. Unlike a count of rows, it stays right under a corrected expression.
 *
 * @param checksum of their offsets and lengths, which shows if other options now cut other events;
 *     {@link #UNCHECKED} in state of version 1
 */
@Internal
public record EventCount(long events, int checksum) {
  public static final int UNCHECKED = 0;
  public static final EventCount NONE = new EventCount(0, UNCHECKED);

  /** The checksum after one more event. It is never negative, and never {@link #UNCHECKED}. */
  static int next(int checksum, long offset, int length) {
    long mixed = ((checksum * 31L + offset) * 0x9E3779B97F4A7C15L + length) * 0xC2B2AE3D27D4EB4FL;
    return (int) (mixed >>> 34) | (1 << 30);
  }
}
