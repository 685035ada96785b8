package io.github.flinkgrok.datastream;

import io.github.flinkgrok.datastream.breaking.Arrival;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/**
 * What a checkpoint keeps of one key. Savepoints hold the name of its snapshot class.
 *
 * @param breaker the breaker's state, which has a version of its own
 * @param idle whether the key has been flushed, and only keeps what its next bytes depend on
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
@Internal
public record SavedKey<T>(byte[] breaker, List<Arrival<T>> arrivals, boolean idle) {

  public static final class Serializer<T> extends CarrierSerializer<SavedKey<T>, T> {
    private static final long serialVersionUID = 1L;

    public Serializer(TypeSerializer<T> records) {
      super(records);
    }

    @Override
    public TypeSerializer<SavedKey<T>> duplicate() {
      return new Serializer<>(records.duplicate());
    }

    @Override
    public SavedKey<T> copy(SavedKey<T> from) {
      return new SavedKey<>(
          from.breaker,
          from.arrivals.stream().map(each -> each.with(records.copy(each.record()))).toList(),
          from.idle);
    }

    @Override
    public void serialize(SavedKey<T> key, DataOutputView out) throws IOException {
      out.writeInt(key.breaker.length);
      out.write(key.breaker);
      out.writeInt(key.arrivals.size());
      for (Arrival<T> arrival : key.arrivals) {
        records.serialize(arrival.record(), out);
        out.writeLong(arrival.offset());
        out.writeLong(arrival.timestamp());
        out.writeLong(arrival.watermark());
      }
      out.writeBoolean(key.idle);
    }

    @Override
    public SavedKey<T> deserialize(DataInputView in) throws IOException {
      byte[] breaker = new byte[in.readInt()];
      in.readFully(breaker);
      List<Arrival<T>> arrivals = new ArrayList<>();
      for (int left = in.readInt(); left > 0; left--) {
        arrivals.add(
            new Arrival<>(records.deserialize(in), in.readLong(), in.readLong(), in.readLong(), 0));
      }
      return new SavedKey<>(breaker, arrivals, in.readBoolean());
    }

    @Override
    public TypeSerializerSnapshot<SavedKey<T>> snapshotConfiguration() {
      return new Snapshot<>(this);
    }
  }

  /** Flink creates it by name. */
  public static final class Snapshot<T> extends CarrierSerializer.Versioned<SavedKey<T>, T> {
    public Snapshot() {}

    Snapshot(Serializer<T> serializer) {
      super(serializer);
    }

    @Override
    Serializer<T> around(TypeSerializer<T> records) {
      return new Serializer<>(records);
    }
  }
}
