package io.github.flinkgrok.row;

import io.github.flinkgrok.time.PreviousTimes;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.types.StringValue;
import org.jspecify.annotations.Nullable;

/**
 * The previous times of each key of a stream. They only matter within hours of a change of clocks,
 * so for the rest of the year there are none.
 */
final class TimesByKey {
  /** Beyond this the key that has been silent longest is forgotten. */
  private static final int MAX_KEYS = 20_000;

  private static final long KEPT_SECONDS = 7 * 86_400;

  private final PreviousTimes times;

  /** In the order of their last events. The current key's are in {@link #times} instead. */
  private final Map<String, Map<String, PreviousTimes.Time>> others = new LinkedHashMap<>();

  private @Nullable String current;

  TimesByKey(PreviousTimes times) {
    this.times = times;
  }

  void turnTo(String key) {
    if (key.equals(current)) {
      return;
    }
    if (current != null && times.nearClockChange()) {
      others.put(current, times.save());
    }
    current = key;
    Map<String, PreviousTimes.Time> own = others.isEmpty() ? null : others.remove(key);
    times.restore(own == null ? Map.of() : own);
    while (others.size() > MAX_KEYS) {
      others.remove(others.keySet().iterator().next());
    }
  }

  byte[] toBytes() throws IOException {
    Map<String, PreviousTimes.Time> latest = times.save();
    // Keys that ended during a change of clocks would otherwise stay for ever.
    others.values().removeIf(each -> newest(each) + KEPT_SECONDS < newest(latest));
    Map<String, Map<String, PreviousTimes.Time>> all = new LinkedHashMap<>(others);
    if (current != null && times.nearClockChange()) {
      all.put(current, latest);
    }
    DataOutputSerializer out = new DataOutputSerializer(64);
    out.writeByte(InputHistory.VERSION);
    out.writeInt(all.size());
    for (Map.Entry<String, Map<String, PreviousTimes.Time>> key : all.entrySet()) {
      StringValue.writeString(key.getKey(), out);
      InputHistory.writeTimes(key.getValue(), out);
    }
    return out.getCopyOfBuffer();
  }

  /**
   * Adds one subtask's keys. After a restore all subtasks know a key, and its own is the latest.
   */
  void add(byte[] saved) throws IOException {
    DataInputDeserializer in = new DataInputDeserializer(saved);
    InputHistory.requireVersion(in);
    for (int left = in.readInt(); left > 0; left--) {
      others.merge(
          StringValue.readString(in),
          InputHistory.readTimes(in),
          (one, other) -> newest(one) >= newest(other) ? one : other);
    }
  }

  private static long newest(Map<String, PreviousTimes.Time> columns) {
    return columns.values().stream()
        .mapToLong(PreviousTimes.Time::epochSecond)
        .max()
        .orElse(Long.MIN_VALUE);
  }
}
