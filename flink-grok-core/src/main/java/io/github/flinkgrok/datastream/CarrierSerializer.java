package io.github.flinkgrok.datastream;

import java.io.IOException;
import org.apache.flink.api.common.typeutils.CompositeTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.jspecify.annotations.Nullable;

/** Serializes a value that carries a user's records, whose serializer may evolve on its own. */
abstract class CarrierSerializer<V, T> extends TypeSerializer<V> {
  private static final long serialVersionUID = 1L;

  final TypeSerializer<T> records;

  CarrierSerializer(TypeSerializer<T> records) {
    this.records = records;
  }

  /**
   * A snapshot's class name and version are in savepoints. Version 2 adds events with an envelope's
   * fields, and reads the bytes of version 1 as they are.
   */
  abstract static class Versioned<V, T>
      extends CompositeTypeSerializerSnapshot<V, CarrierSerializer<V, T>> {
    private static final int VERSION = 2;

    Versioned() {}

    Versioned(CarrierSerializer<V, T> serializer) {
      super(serializer);
    }

    abstract CarrierSerializer<V, T> around(TypeSerializer<T> records);

    @Override
    protected int getCurrentOuterSnapshotVersion() {
      return VERSION;
    }

    @Override
    protected void readOuterSnapshot(int version, DataInputView in, ClassLoader classes)
        throws IOException {
      if (version > VERSION) {
        throw new IOException("The state is of version " + version + ", from a later flink-grok.");
      }
    }

    @Override
    protected TypeSerializer<?>[] getNestedSerializers(CarrierSerializer<V, T> serializer) {
      return new TypeSerializer<?>[] {serializer.records};
    }

    @Override
    @SuppressWarnings("unchecked") // It is the one that getNestedSerializers gave.
    protected CarrierSerializer<V, T> createOuterSerializerWithNestedSerializers(
        TypeSerializer<?>[] nested) {
      return around((TypeSerializer<T>) nested[0]);
    }
  }

  @Override
  public V copy(V from, V reuse) {
    return copy(from);
  }

  @Override
  public void copy(DataInputView in, DataOutputView out) throws IOException {
    serialize(deserialize(in), out);
  }

  @Override
  public V deserialize(V reuse, DataInputView in) throws IOException {
    return deserialize(in);
  }

  /** Flink only asks for one to reuse, which the values here never are. */
  @Override
  public @Nullable V createInstance() {
    return null;
  }

  @Override
  public boolean isImmutableType() {
    return records.isImmutableType();
  }

  @Override
  public int getLength() {
    return -1;
  }

  @Override
  @SuppressWarnings("EqualsGetClass") // Each subclass has a layout of its own.
  public boolean equals(@Nullable Object other) {
    return other != null
        && getClass() == other.getClass()
        && records.equals(((CarrierSerializer<?, ?>) other).records);
  }

  @Override
  public int hashCode() {
    return records.hashCode();
  }
}
