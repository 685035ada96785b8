package io.github.flinkgrok.datastream;

import java.io.IOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.core.io.Versioned;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** Writes an event's record, then the event. */
final class StreamEventSerializer<T> extends CarrierSerializer<StreamEvent<T>, T> {
  private static final long serialVersionUID = 1L;

  StreamEventSerializer(TypeSerializer<T> records) {
    super(records);
  }

  @Override
  public TypeSerializer<StreamEvent<T>> duplicate() {
    return new StreamEventSerializer<>(records.duplicate());
  }

  @Override
  public StreamEvent<T> copy(StreamEvent<T> from) {
    return new StreamEvent<>(records.copy(from.record()), from.copy);
  }

  @Override
  public void serialize(StreamEvent<T> event, DataOutputView out) throws IOException {
    records.serialize(event.record(), out);
    event.copy.write(out);
  }

  @Override
  public StreamEvent<T> deserialize(DataInputView in) throws IOException {
    return new StreamEvent<>(records.deserialize(in), EventCopy.read(in));
  }

  @Override
  public TypeSerializerSnapshot<StreamEvent<T>> snapshotConfiguration() {
    return new Snapshot<>(this);
  }

  /** Flink creates it by name. */
  public static final class Snapshot<T> extends Versioned<StreamEvent<T>, T> {
    public Snapshot() {}

    Snapshot(StreamEventSerializer<T> serializer) {
      super(serializer);
    }

    @Override
    StreamEventSerializer<T> around(TypeSerializer<T> records) {
      return new StreamEventSerializer<>(records);
    }
  }
}
