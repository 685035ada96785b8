package io.github.flinkgrok.time;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * The time of each column in an input's last good row. When the clocks go back, an hour of wall
 * times happens twice, and these times and the record's tell which of the two is meant.
 */
@Internal
public final class PreviousTimes {
  private static final long UNKNOWN = Long.MIN_VALUE;

  /**
   * A step back of up to this much is disorder in the log. A longer one is the change of clocks.
   */
  private static final int DISORDER_SECONDS = 600;

  /**
   * One column's time, as it is saved.
   *
   * @param nearClockChange whether it is within hours of a change of its zone's offset
   * @param guessed whether it is in a repeated hour that began before the first known event
   */
  public record Time(long epochSecond, boolean nearClockChange, boolean guessed) {}

  private Track[] tracks = {};
  private long recordSecond = UNKNOWN;
  private boolean interleaved;

  /** The track of a column, which all readers of that column share. */
  public Track of(String column) {
    for (Track track : tracks) {
      if (track.column.equals(column)) {
        return track;
      }
    }
    tracks = Arrays.copyOf(tracks, tracks.length + 1);
    tracks[tracks.length - 1] = new Track(column);
    return tracks[tracks.length - 1];
  }

  /** Says whether consecutive events may be from different logs, as in a stream without keys. */
  public void interleaved(boolean mayBe) {
    interleaved = mayBe;
  }

  /** Sets the time of the record that the next events are from; 0 or less if it has none. */
  public void recordTime(long epochMillis) {
    recordSecond = epochMillis > 0 ? epochMillis / 1000 : UNKNOWN;
  }

  public void startEvent() {
    for (Track track : tracks) {
      track.current.second = UNKNOWN;
      track.current.guessed = false;
    }
  }

  /** Makes the current event's times the previous ones. A column without a time keeps its last. */
  public void commit() {
    for (Track track : tracks) {
      if (track.current.second != UNKNOWN) {
        track.previous.set(track.current.second, track.current.near, track.current.guessed);
      }
    }
  }

  public boolean currentIsGuessed() {
    for (Track track : tracks) {
      if (track.current.guessed) {
        return true;
      }
    }
    return false;
  }

  public boolean previousIsGuessed() {
    return Arrays.stream(tracks).anyMatch(track -> track.previous.guessed);
  }

  /** If not, the next event's times hardly depend on the previous ones. */
  public boolean nearClockChange() {
    for (Track track : tracks) {
      if (track.previous.near) {
        return true;
      }
    }
    return false;
  }

  public Map<String, Time> save() {
    Map<String, Time> times = new HashMap<>();
    for (Track track : tracks) {
      Reading last = track.previous;
      if (last.second != UNKNOWN) {
        times.put(track.column, new Time(last.second, last.near, last.guessed));
      }
    }
    return times;
  }

  public void restore(Map<String, Time> times) {
    for (Track track : tracks) {
      @Nullable Time time = times.get(track.column);
      if (time == null) {
        track.previous.set(UNKNOWN, false, false);
      } else {
        track.previous.set(time.epochSecond, time.nearClockChange, time.guessed);
      }
    }
  }

  private static final class Reading {
    long second = UNKNOWN;
    boolean near;
    boolean guessed;

    void set(long second, boolean near, boolean guessed) {
      this.second = second;
      this.near = near;
      this.guessed = guessed;
    }
  }

  /** The times of one column. */
  public final class Track {
    private final String column;
    private final Reading previous = new Reading();
    private final Reading current = new Reading();

    private Track(String column) {
      this.column = column;
    }

    void read(long epochSecond, boolean nearClockChange, boolean repeated) {
      boolean guessed = repeated && (previous.second == UNKNOWN || previous.guessed);
      current.set(epochSecond, nearClockChange, guessed || current.guessed);
    }

    /** Chooses between the two instants that one wall time stands for. */
    long choose(long earlier, long later) {
      boolean byRecord =
          isClose(recordSecond, earlier, later)
              ? interleaved || !isClose(previous.second, earlier, later)
              : previous.second == UNKNOWN && recordSecond != UNKNOWN;
      if (byRecord) {
        return recordSecond - earlier <= later - recordSecond ? earlier : later;
      }
      return previous.second <= earlier + DISORDER_SECONDS ? earlier : later;
    }

    private static boolean isClose(long second, long earlier, long later) {
      long overlap = later - earlier;
      return second >= earlier - overlap && second <= later + overlap;
    }
  }
}
