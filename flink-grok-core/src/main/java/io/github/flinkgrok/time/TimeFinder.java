package io.github.flinkgrok.time;

import io.github.flinkgrok.time.TimeParser.Target;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import org.apache.flink.annotation.Internal;

/**
 * Finds the first time in free text. A time must start in {@code [start, scanEnd)} and may run on
 * to {@code end}, so that a scan depth never cuts it into another value. Mutable: make one for each
 * thread.
 */
@Internal
public final class TimeFinder extends TimeReader {
  /** Without a format, a number is only taken for an epoch from 2001 to 2038. */
  private static final long FIRST_LIKELY_EPOCH = 1_000_000_000;

  private static final long LAST_LIKELY_EPOCH = Integer.MAX_VALUE;

  /** The most punctuation between a key and its value, as in {@code "ts" : "}. */
  private static final int LONGEST_GAP = 6;

  private static final List<String> TIME_KEYS =
      List.of("time", "timestamp", "ts", "date", "epoch", "timemillis", "audit");

  private final TimeLayout[] layouts;
  private byte[] utf8 = {};
  private int start;
  private int timeStart;
  private int timeEnd;

  TimeFinder(List<TimeLayout> layouts, ZoneId zone) {
    super(zone, true);
    this.layouts = layouts.toArray(TimeLayout[]::new);
  }

  /**
   * Finds the first time and reads it as an instant. False if there is none, or if the first is
   * ambiguous (03/04/2025 10:00), impossible or without a date: a later one would be the wrong
   * time.
   */
  public boolean find(byte[] utf8, int start, int scanEnd, int end) {
    return search(utf8, start, scanEnd, end) == TimeFailure.NONE;
  }

  /**
   * Whether there is a time at all, which is what a breaker asks. An ambiguous one counts, and so
   * does a time of day with no date. It gives no result.
   */
  public boolean holdsTime(byte[] utf8, int start, int scanEnd, int end) {
    return search(utf8, start, scanEnd, end) != TimeFailure.NO_FIT;
  }

  /** Where the time starts that the last successful search found. */
  public int timeStart() {
    return timeStart;
  }

  /** Where that time ends, exclusive. */
  public int timeEnd() {
    return timeEnd;
  }

  private TimeFailure search(byte[] utf8, int start, int scanEnd, int end) {
    Objects.checkFromToIndex(start, end, utf8.length);
    this.utf8 = utf8;
    this.start = start;
    text.open(utf8, end);
    int limit = Math.min(scanEnd, end);
    TimeFailure otherwise = TimeFailure.NO_FIT;
    for (int at = start; at < limit; at++) {
      if (continuesRun(at)) {
        continue;
      }
      TimeFailure found = TimeFailure.NO_FIT;
      for (TimeLayout layout : layouts) {
        text.restart(at);
        if (!layout.read(text) || text.at == at || (!text.atEnd() && splitsNumber(text.at))) {
          continue;
        }
        boolean auto = layout instanceof AutoLayout;
        if (auto && !isLikely(at)) {
          continue;
        }
        TimeFailure outcome = resolve(Target.INSTANT);
        if (outcome == TimeFailure.NONE) {
          timeStart = at;
          timeEnd = text.at;
          if (!auto || text.hasAny(TimeField.CLOCK) || !clockMayFollow(limit)) {
            return outcome;
          }
          // Midnight would be wrong, but a whole time may yet come.
          otherwise = TimeFailure.NO_CLOCK;
        } else if (outcome == TimeFailure.AMBIGUOUS_DATE
            || outcome == TimeFailure.AMBIGUOUS_ZONE
            || outcome == TimeFailure.NO_DATE
            || (auto && text.hasAny(TimeField.DATE) && text.hasAny(TimeField.HOURS))) {
          found = outcome;
          timeStart = at;
          timeEnd = text.at;
        }
      }
      if (found != TimeFailure.NO_FIT) {
        return found;
      }
    }
    return otherwise;
  }

  private boolean continuesRun(int at) {
    return splitsNumber(at)
        || (TimeCursor.isLetter(utf8[at]) && TimeCursor.isLetter(before(at, 1)));
  }

  private boolean splitsNumber(int at) {
    return TimeCursor.isDigit(utf8[at]) && TimeCursor.isDigit(before(at, 1));
  }

  /** Whether what was read from {@code at} is a time, rather than a number, version or id. */
  private boolean isLikely(int at) {
    int previous = before(at, 1);
    boolean joined = previous == '.' || previous == '-' || previous == '/';
    if (TimeCursor.isLetterOrDigit(previous) || (joined && TimeCursor.isDigit(before(at, 2)))) {
      return false;
    }
    if (text.has(TimeField.EPOCH_SECOND)) {
      long second = text.get(TimeField.EPOCH_SECOND);
      return second >= FIRST_LIKELY_EPOCH
          && second <= LAST_LIKELY_EPOCH
          && standsAlone()
          && (opensText(at) || followsTimeKey(at));
    }
    if (!text.hasAny(TimeField.HOURS)) {
      return opensText(at)
          && !text.has(TimeField.AMBIGUOUS_DATE)
          && text.peek(at + "yyyy".length() - text.at) != '.' // More often a version.
          && standsAlone();
    }
    if (text.hasAny(TimeField.DATE | TimeField.AMBIGUOUS_DATE.bit)) {
      // Not one whose seconds were cut off in the middle.
      return text.has(TimeField.SECOND) || text.peek(0) != ':' || !TimeCursor.isDigit(text.peek(1));
    }
    // A time of day alone: a ratio, a duration or a MAC address looks much the same.
    return text.has(TimeField.SECOND)
        && TimeCursor.isDigit(utf8[at + 1])
        && previous != ':'
        && previous != '_'
        && standsAlone();
  }

  private boolean standsAlone() {
    int next = text.peek(0);
    boolean joins = next == '.' || next == '-' || next == '_' || next == '/';
    boolean macAddress = next == ':' && !text.has(TimeField.EPOCH_SECOND);
    return !TimeCursor.isLetterOrDigit(joins || macAddress ? text.peek(1) : next);
  }

  /** Whether a number follows the date, as in 2025-03-05 10h20, or a time of day stands apart. */
  private boolean clockMayFollow(int limit) {
    if (text.skipSpaces() && TimeCursor.isDigit(text.peek(0))) {
      return true;
    }
    for (int ahead = 1; text.at + ahead < limit; ahead++) {
      if (text.peek(ahead) == ':'
          && TimeCursor.isDigit(text.peek(ahead - 1))
          && TimeCursor.isDigit(text.peek(ahead + 1))) {
        return true;
      }
    }
    return false;
  }

  private boolean opensText(int at) {
    return at - gapBefore(at) == start;
  }

  /** Whether a key such as ts, event_time or startTime stands before it. */
  private boolean followsTimeKey(int at) {
    int keyEnd = at - gapBefore(at);
    for (int i = 0; i < TIME_KEYS.size(); i++) {
      String key = TIME_KEYS.get(i);
      int matched = 0;
      while (matched < key.length()
          && (before(keyEnd, key.length() - matched) | 0x20) == key.charAt(matched)) {
        matched++;
      }
      int outside = before(keyEnd, matched + 1);
      boolean camelCase = outside >= 'a' && before(keyEnd, matched) < 'a';
      if (matched == key.length() && (camelCase || !TimeCursor.isLetter(outside))) {
        return true;
      }
    }
    return false;
  }

  private int gapBefore(int at) {
    int gap = 0;
    while (gap < LONGEST_GAP && " \t\"'[(:=".indexOf(before(at, gap + 1)) >= 0) {
      gap++;
    }
    return gap;
  }

  /** The byte at a distance before a position, or -1 before the start. */
  private int before(int at, int distance) {
    return at - distance >= start ? utf8[at - distance] & 0xFF : -1;
  }
}
