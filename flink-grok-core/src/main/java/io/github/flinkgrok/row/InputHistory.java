package io.github.flinkgrok.row;

import io.github.flinkgrok.time.PreviousTimes;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.jspecify.annotations.Nullable;

/** What a {@link RowPipeline} remembers of one input from event to event. Immutable. */
@Internal
public final class InputHistory {
  public static final InputHistory NONE = of(new RejectCounter.State(0, 0), false);

  static final int VERSION = 2;
  private static final int NO_ROW_TIME = -1;

  private final RejectCounter.State rejects;
  private final boolean anyRow;
  final Map<String, PreviousTimes.Time> times;
  final byte @Nullable [] rowTime;

  InputHistory(
      RejectCounter.State rejects,
      boolean anyRow,
      Map<String, PreviousTimes.Time> times,
      byte @Nullable [] rowTime) {
    this.rejects = rejects;
    this.anyRow = anyRow;
    this.times = times;
    this.rowTime = rowTime;
  }

  /** The history that state of version 1 holds. */
  public static InputHistory of(RejectCounter.State rejects, boolean anyRow) {
    return new InputHistory(rejects, anyRow, Map.of(), null);
  }

  public RejectCounter.State rejects() {
    return rejects;
  }

  /** Whether an event has given a row. */
  public boolean anyRow() {
    return anyRow;
  }

  /** For a range of a file, which needs the times before it, but counts only its own events. */
  public InputHistory withoutCounts() {
    return new InputHistory(NONE.rejects, false, times, rowTime);
  }

  public byte[] toBytes() {
    DataOutputSerializer out = new DataOutputSerializer(128);
    try {
      out.writeByte(VERSION);
      out.writeLong(rejects.count());
      out.writeLong(rejects.sinceMillis());
      out.writeLong(rejects.rows());
      out.writeLong(rejects.earlierRows());
      out.writeBoolean(anyRow);
      writeTimes(times, out);
      out.writeInt(rowTime == null ? NO_ROW_TIME : rowTime.length);
      if (rowTime != null) {
        out.write(rowTime);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.getCopyOfBuffer();
  }

  public static InputHistory fromBytes(byte[] bytes) throws IOException {
    DataInputDeserializer in = new DataInputDeserializer(bytes);
    requireVersion(in);
    RejectCounter.State rejects =
        new RejectCounter.State(in.readLong(), in.readLong(), in.readLong(), in.readLong());
    boolean anyRow = in.readBoolean();
    Map<String, PreviousTimes.Time> times = readTimes(in);
    int length = in.readInt();
    byte[] rowTime = length == NO_ROW_TIME ? null : new byte[length];
    if (rowTime != null) {
      in.readFully(rowTime);
    }
    return new InputHistory(rejects, anyRow, times, rowTime);
  }

  static void requireVersion(DataInput in) throws IOException {
    int version = in.readByte();
    if (version != VERSION) {
      throw new IOException("The saved history of an input has the unknown version " + version);
    }
  }

  static void writeTimes(Map<String, PreviousTimes.Time> times, DataOutput out) throws IOException {
    out.writeInt(times.size());
    for (Map.Entry<String, PreviousTimes.Time> column : times.entrySet()) {
      out.writeUTF(column.getKey());
      out.writeLong(column.getValue().epochSecond());
      out.writeBoolean(column.getValue().nearClockChange());
      out.writeBoolean(column.getValue().guessed());
    }
  }

  static Map<String, PreviousTimes.Time> readTimes(DataInput in) throws IOException {
    Map<String, PreviousTimes.Time> times = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      times.put(
          in.readUTF(), new PreviousTimes.Time(in.readLong(), in.readBoolean(), in.readBoolean()));
    }
    return times;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof InputHistory that
        && rejects.equals(that.rejects)
        && anyRow == that.anyRow
        && times.equals(that.times)
        && Arrays.equals(rowTime, that.rowTime);
  }

  @Override
  public int hashCode() {
    return Objects.hash(rejects, anyRow, times, Arrays.hashCode(rowTime));
  }
}
