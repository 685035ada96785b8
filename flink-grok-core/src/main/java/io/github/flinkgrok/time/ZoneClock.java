package io.github.flinkgrok.time;

import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/** A zone's offset at a wall-clock time. Remembers the span between two changes of the clocks. */
final class ZoneClock {
  private static final int DAY = 86_400;
  private static final int NEAR = 4 * 3600;

  private final ZoneRules rules;
  private long from;
  private long until;
  private int offset;

  /** How many seconds before {@link #until} happen twice. */
  private int overlap;

  ZoneClock(ZoneId zone) {
    this.rules = zone.getRules();
  }

  /** Seconds east of UTC, at a wall-clock time counted as if it were UTC. */
  int offsetAt(long wallSecond) {
    if (wallSecond < from || wallSecond >= until) {
      lookUp(wallSecond);
    }
    return offset;
  }

  /** By how many seconds the clocks go back, if this time happens twice; otherwise 0. */
  int overlapAt(long wallSecond) {
    offsetAt(wallSecond);
    return wallSecond >= until - overlap ? overlap : 0;
  }

  /** Whether the clocks change within a few hours of this time. */
  boolean changesNear(long wallSecond) {
    offsetAt(wallSecond);
    return wallSecond - NEAR < from || wallSecond + NEAR >= until;
  }

  private void lookUp(long wallSecond) {
    ZoneOffsetTransition next = rules.nextTransition(Instant.ofEpochSecond(wallSecond - DAY));
    while (next != null && takesEffect(next) <= wallSecond) {
      next = rules.nextTransition(next.getInstant());
    }
    Instant limit = next == null ? Instant.ofEpochSecond(wallSecond + DAY) : next.getInstant();
    ZoneOffsetTransition previous = rules.previousTransition(limit);
    from = previous == null ? Long.MIN_VALUE : takesEffect(previous);
    until = next == null ? Long.MAX_VALUE : takesEffect(next);
    offset = (next == null ? rules.getOffset(limit) : next.getOffsetBefore()).getTotalSeconds();
    overlap = next == null ? 0 : Math.max(0, offset - next.getOffsetAfter().getTotalSeconds());
  }

  /** The old offset holds throughout a gap, which moves the time forward, and an overlap. */
  private static long takesEffect(ZoneOffsetTransition change) {
    return change.toEpochSecond()
        + Math.max(
            change.getOffsetBefore().getTotalSeconds(), change.getOffsetAfter().getTotalSeconds());
  }
}
