package io.github.flinkgrok.row;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/**
 * What a {@link RowPipeline} remembers of one input from event to event, for a checkpoint.
 *
 * @param anyRow whether an event has given a row
 */
@Internal
public record InputHistory(RejectCounter.State rejects, boolean anyRow) {
  public static final InputHistory NONE = of(new RejectCounter.State(0, 0), false);

  private static final int VERSION = 2;

  /** The history that state of version 1 holds. */
  public static InputHistory of(RejectCounter.State rejects, boolean anyRow) {
    return new InputHistory(rejects, anyRow);
  }

  /** For a range of a file, which needs the times before it, but counts only its own events. */
  public InputHistory withoutCounts() {
    return NONE;
  }

  public byte[] toBytes() {
    DataOutputSerializer out = new DataOutputSerializer(64);
    try {
      out.writeByte(VERSION);
      out.writeLong(rejects.count());
      out.writeLong(rejects.sinceMillis());
      out.writeBoolean(anyRow);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.getCopyOfBuffer();
  }

  public static InputHistory fromBytes(byte[] bytes) throws IOException {
    DataInputDeserializer in = new DataInputDeserializer(bytes);
    int version = in.readByte();
    if (version != VERSION) {
      throw new IOException("The saved history of an input has the unknown version " + version);
    }
    return of(new RejectCounter.State(in.readLong(), in.readLong()), in.readBoolean());
  }
}
