package io.github.flinkgrok.time;

import io.github.flinkgrok.time.TimeParser.Target;
import java.time.ZoneId;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** The base of the parser and the finder: resolves the parts of a time, and holds the result. */
@Internal
public abstract sealed class TimeReader permits TimeParser, TimeFinder {
  private static final int DAY = 86_400;
  private static final long NO_REFERENCE = Long.MIN_VALUE;
  private static final long FIRST_SECOND = (long) Days.ofDate(0, 1, 1) * DAY;
  private static final long END_SECOND = (long) Days.ofDate(10_000, 1, 1) * DAY;

  /** 29 February can be eight years away, and the search may start a year late. */
  private static final int MOST_YEARS_BACK = 10;

  final TimeCursor text;

  private final ZoneClock configuredZone;
  private @Nullable ZoneClock[] regions = {};
  private long referenceMillis = NO_REFERENCE;
  private long second;
  private int nano;
  private PreviousTimes.Track track = new PreviousTimes().of("");
  private boolean nearClockChange;
  private boolean repeated;

  TimeReader(ZoneId zone, boolean inFreeText) {
    this.configuredZone = new ZoneClock(zone);
    this.text = new TimeCursor(inFreeText);
  }

  /**
   * Sets the instant that gives times without a year their year: the latest that puts them no more
   * than a day after it. Until this is called, the clock is used.
   */
  public final void reference(long epochMillis) {
    referenceMillis = epochMillis;
  }

  final long referenceSecond() {
    return Math.floorDiv(
        referenceMillis == NO_REFERENCE ? System.currentTimeMillis() : referenceMillis, 1000);
  }

  /** Sets what decides a time that happens twice. Until this is called, it is the earlier one. */
  public final void follow(PreviousTimes.Track column) {
    track = column;
  }

  /** Reports the time just read as its column's time in the current event. */
  public final void accept() {
    track.read(second, nearClockChange, repeated);
  }

  final boolean isNearClockChange() {
    return nearClockChange;
  }

  /**
   * Seconds since 1970. For a DATE_TIME, those of the wall-clock time counted as if it were UTC.
   */
  public final long epochSecond() {
    return second;
  }

  /** Nanoseconds after {@link #epochSecond}. */
  public final int nano() {
    return nano;
  }

  /** Sets a result that is far from any change of clocks. */
  final void set(long epochSecond, int nano) {
    nearClockChange = false;
    repeated = false;
    this.second = epochSecond;
    this.nano = nano;
  }

  /** Turns the cursor's fields into the result. */
  final TimeFailure resolve(Target target) {
    set(0, text.get(TimeField.NANO, 0));
    if (text.has(TimeField.EPOCH_SECOND)) {
      second = text.get(TimeField.EPOCH_SECOND);
      return second < FIRST_SECOND || second >= END_SECOND
          ? TimeFailure.EPOCH_OUT_OF_RANGE
          : TimeFailure.NONE;
    }
    int secondOfDay = secondOfDay();
    boolean hasClock = text.hasAny(TimeField.HOURS);
    if (secondOfDay < 0) {
      return TimeFailure.IMPOSSIBLE_CLOCK;
    }
    if (text.has(TimeField.AMBIGUOUS_DATE)) {
      return TimeFailure.AMBIGUOUS_DATE;
    }
    if (target == Target.TIME && !hasClock) {
      return TimeFailure.NO_CLOCK;
    }
    int zone = text.fields & TimeField.ZONE;
    if (zone == TimeField.AMBIGUOUS_ZONE.bit) {
      return TimeFailure.AMBIGUOUS_ZONE;
    }
    int day = 0;
    if (text.hasAny(TimeField.DATE)) {
      day = epochDay(secondOfDay);
      if (day == Days.NONE) {
        return TimeFailure.IMPOSSIBLE_DATE;
      }
    } else if (target != Target.TIME || zone == TimeField.REGION.bit) {
      return TimeFailure.NO_DATE;
    }
    second = (long) day * DAY + secondOfDay;
    if (target == Target.INSTANT || (zone != 0 && (hasClock || target != Target.DATE))) {
      second = instantOf(second);
    }
    return TimeFailure.NONE;
  }

  /** Negative if there is no such time. */
  private int secondOfDay() {
    int hour = hour();
    int minute = text.get(TimeField.MINUTE, 0);
    int second = text.get(TimeField.SECOND, 0);
    // A leap second ends a UTC day, so a local quarter of an hour. It repeats the second before it.
    if (second == 60 && minute % 15 == 14) {
      second = 59;
    }
    boolean endOfDay = hour == 24 && minute == 0 && second == 0 && nano == 0;
    return hour < 0 || (hour > 23 && !endOfDay) || minute > 59 || second > 59
        ? -1
        : hour * 3600 + minute * 60 + second;
  }

  private int hour() {
    if (text.has(TimeField.HOUR_OF_HALF_DAY)) {
      int hour = text.get(TimeField.HOUR_OF_HALF_DAY, 0);
      return hour > 12 || !text.has(TimeField.HALF_DAY)
          ? -1
          : hour % 12 + 12 * text.get(TimeField.HALF_DAY, 0);
    }
    int hour = text.get(TimeField.HOUR, 0);
    if (text.has(TimeField.HOUR_FROM_ONE)) {
      hour = text.get(TimeField.HOUR_FROM_ONE, 0);
      hour = hour > 24 ? -1 : hour % 24;
    }
    return text.has(TimeField.HALF_DAY) && text.get(TimeField.HALF_DAY) != hour / 12 ? -1 : hour;
  }

  private int epochDay(int secondOfDay) {
    if (text.has(TimeField.WEEK)) {
      return text.has(TimeField.WEEK_YEAR)
          ? Days.ofWeekDate(
              text.get(TimeField.WEEK_YEAR, 0),
              text.get(TimeField.WEEK, 0),
              text.get(TimeField.WEEKDAY, 1))
          : Days.NONE;
    }
    if (text.has(TimeField.YEAR)) {
      return dayIn(text.get(TimeField.YEAR, 0));
    }

    long latest = Math.max(FIRST_SECOND, Math.min(END_SECOND, referenceSecond() + DAY));
    int lastYear = Days.yearAtLeast(Math.floorDiv(latest, DAY) + 1);
    for (int year = lastYear; year >= Math.max(0, lastYear - MOST_YEARS_BACK); year--) {
      int day = dayIn(year);
      long wall = (long) day * DAY + secondOfDay;
      // Look up the offset only where it could matter, so that the cached one stays valid.
      if (day != Days.NONE && wall - DAY <= latest && wall - offsetAt(wall) <= latest) {
        return day;
      }
    }
    return Days.NONE;
  }

  private int dayIn(int year) {
    return text.has(TimeField.DAY_OF_YEAR)
        ? Days.ofYearDay(year, text.get(TimeField.DAY_OF_YEAR, 0))
        : Days.ofDate(year, text.get(TimeField.MONTH, 1), text.get(TimeField.DAY, 1));
  }

  private long instantOf(long wallSecond) {
    long earlier = wallSecond - offsetAt(wallSecond);
    nearClockChange = !text.has(TimeField.OFFSET) && zone().changesNear(wallSecond);
    int overlap = nearClockChange ? zone().overlapAt(wallSecond) : 0;
    repeated = overlap > 0;
    return repeated ? track.choose(earlier, earlier + overlap) : earlier;
  }

  private int offsetAt(long wallSecond) {
    return text.has(TimeField.OFFSET) ? text.get(TimeField.OFFSET, 0) : zone().offsetAt(wallSecond);
  }

  private ZoneClock zone() {
    return text.has(TimeField.REGION) ? region(text.get(TimeField.REGION, 0)) : configuredZone;
  }

  private ZoneClock region(int index) {
    if (regions.length == 0) {
      regions = new ZoneClock[Zones.regionCount()];
    }
    ZoneClock clock = regions[index];
    if (clock == null) {
      clock = new ZoneClock(Zones.region(index));
      regions[index] = clock;
    }
    return clock;
  }
}
