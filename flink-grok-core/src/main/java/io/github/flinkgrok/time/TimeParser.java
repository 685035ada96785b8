package io.github.flinkgrok.time;

import io.github.flinkgrok.event.Messages;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.flink.annotation.Internal;

/** Reads values that are a time and nothing else. Mutable: make one for each thread. */
@Internal
public final class TimeParser extends TimeReader {
  /** What a value is read as. */
  public enum Target {
    /** A point in time. One without a zone is in the configured zone. */
    INSTANT,
    /** A wall-clock time: as written if it has no zone, else in UTC. So are the other two. */
    DATE_TIME,
    DATE,
    TIME
  }

  private static final int LAST_SECOND = 59;

  /** A reference less than this long after a time cannot move it into the next year. */
  private static final long SECONDS_IN_SAME_YEAR = 360L * 86_400;

  private final List<String> formats;
  private final TimeLayout[] layouts;
  private TimeFailure failure = TimeFailure.NONE;
  private int ambiguousZone;

  private final KnownMinute known = new KnownMinute();
  private long knownStart;
  private Target knownTarget = Target.INSTANT;
  private long lastMinute;

  // If the known minute has no year, it holds only for a reference from this second on.
  private boolean knownLacksYear;
  private long knownFromReference;

  TimeParser(List<String> formats, List<TimeLayout> layouts, ZoneId zone) {
    super(zone, false);
    this.formats = formats;
    this.layouts = layouts.toArray(TimeLayout[]::new);
  }

  /** Reads a range, but for spaces around it, by the first format that fits. */
  public boolean parse(byte[] utf8, int start, int end, Target target) {
    Objects.checkFromToIndex(start, end, utf8.length);
    text.open(utf8, end);
    int second = known.second(utf8, start, end);
    int nano = second < 0 || target != knownTarget ? -1 : known.nano(text, start);
    if (nano < 0 || (knownLacksYear && !givesKnownYear(referenceSecond()))) {
      return parseInFull(utf8, start, end, target);
    }
    set(knownStart + second, nano);
    failure = TimeFailure.NONE;
    return true;
  }

  private boolean givesKnownYear(long reference) {
    return reference >= knownFromReference && reference < knownStart + SECONDS_IN_SAME_YEAR;
  }

  private boolean parseInFull(byte[] utf8, int start, int end, Target target) {
    failure = TimeFailure.NO_FIT;
    for (TimeLayout layout : layouts) {
      text.restart(start);
      text.skipSpaces();
      if (!layout.read(text)) {
        continue;
      }
      text.skipSpaces();
      if (!text.atEnd()) {
        continue;
      }
      TimeFailure outcome = resolve(target);
      if (outcome == TimeFailure.NONE) {
        failure = outcome;
        // An earlier format might have fitted with other digits.
        if (layout == layouts[0] && !isNearClockChange()) {
          learn(utf8, start, end, target);
        }
        return true;
      }
      if (failure == TimeFailure.NO_FIT) {
        failure = outcome;
        ambiguousZone = text.get(TimeField.AMBIGUOUS_ZONE, 0);
      }
    }
    return false;
  }

  /** Caches the minute just read, once it has come twice in a row, if all its seconds are valid. */
  private void learn(byte[] utf8, int start, int end, Target target) {
    long minute = epochSecond() - text.get(TimeField.SECOND, 0);
    boolean repeated = minute == lastMinute;
    lastMinute = minute;

    if (!repeated || !text.has(TimeField.SECOND) || text.secondAt < 0) {
      return;
    }
    long found = epochSecond();
    // Clocks have been changed within a minute, and 24:00 has no further seconds.
    if (resolves(0, minute, target) && resolves(LAST_SECOND, minute + LAST_SECOND, target)) {
      known.keep(text, utf8, start, end);
      knownStart = minute;
      knownTarget = target;
      knownLacksYear = text.hasAny(TimeField.DATE) && !text.has(TimeField.YEAR);
      knownFromReference = Math.min(minute, referenceSecond());
    }
    set(found, nano());
  }

  private boolean resolves(int second, long expected, Target target) {
    text.set(TimeField.SECOND, second);
    return resolve(target) == TimeFailure.NONE && epochSecond() == expected;
  }

  /** Why the last parse failed: a clause about the value, which it does not repeat. */
  public String failure() {
    return switch (failure) {
      case NONE -> throw new IllegalStateException("The last parse did not fail");
      case NO_FIT ->
          formats.equals(List.of(TimeFormat.AUTO))
              ? "it is no time in a known form; set a format"
              : formats.stream()
                  .map(Messages::quote)
                  .collect(Collectors.joining(" or ", "it does not fit the format ", ""));
      case AMBIGUOUS_DATE ->
          "the order of its day, month and year is ambiguous; set a format, such as 'dd/MM/yyyy"
              + " HH:mm:ss'";
      case AMBIGUOUS_ZONE ->
          "several zones are called %s; set timezone to the one that is meant"
              .formatted(Zones.ambiguousName(ambiguousZone));
      case NO_DATE -> "it has no date";
      case NO_CLOCK -> "it has no time of day";
      case IMPOSSIBLE_DATE -> "there is no such date";
      case IMPOSSIBLE_CLOCK -> "there is no such time of day";
      case EPOCH_OUT_OF_RANGE -> "it is outside the years 0 to 9999, so check the format's unit";
    };
  }
}
