package io.github.flinkgrok.datastream;

import io.github.flinkgrok.breaker.BreakerSpec;
import java.lang.reflect.Type;
import java.util.Map;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.functions.InvalidTypesException;
import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeinfo.TypeInfoFactory;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.jspecify.annotations.Nullable;

/**
 * The type of a stream of events. It also tells {@code parse} which breaker cut them, which is no
 * part of its identity: the events of two breakers can be united.
 */
@Internal
public final class StreamEventType<T> extends TypeInformation<StreamEvent<T>> {
  private static final long serialVersionUID = 1L;

  public final TypeInformation<T> record;

  /** Null where Flink has worked the type out from a function's signature. */
  public final @Nullable BreakerSpec breaker;

  public StreamEventType(TypeInformation<T> record, @Nullable BreakerSpec breaker) {
    this.record = record;
    this.breaker = breaker;
  }

  /** Keeps events from Kryo when they pass through a user's function. */
  public static final class Factory<T> extends TypeInfoFactory<StreamEvent<T>> {
    @Override
    @SuppressWarnings("unchecked") // Flink passes the type of T under that name.
    public TypeInformation<StreamEvent<T>> createTypeInfo(
        Type type, Map<String, TypeInformation<?>> parameters) {
      TypeInformation<?> record = parameters.get("T");
      if (record == null) {
        throw new InvalidTypesException("The type of the StreamEvent's records is unknown.");
      }
      return new StreamEventType<>((TypeInformation<T>) record, null);
    }
  }

  @Override
  public TypeSerializer<StreamEvent<T>> createSerializer(SerializerConfig config) {
    return new StreamEventSerializer<>(record.createSerializer(config));
  }

  /** Abstract in Flink 1.20, and gone in 2.0. */
  @SuppressWarnings({"MissingOverride", "deprecation"})
  public TypeSerializer<StreamEvent<T>> createSerializer(ExecutionConfig config) {
    return createSerializer(config.getSerializerConfig());
  }

  @Override
  public Map<String, TypeInformation<?>> getGenericParameters() {
    return Map.of("T", record);
  }

  @Override
  @SuppressWarnings("unchecked") // A class literal has no parameters.
  public Class<StreamEvent<T>> getTypeClass() {
    return (Class<StreamEvent<T>>) (Class<?>) StreamEvent.class;
  }

  @Override
  public boolean isBasicType() {
    return false;
  }

  @Override
  public boolean isTupleType() {
    return false;
  }

  @Override
  public boolean isKeyType() {
    return false;
  }

  @Override
  public int getArity() {
    return 1;
  }

  @Override
  public int getTotalFields() {
    return 1;
  }

  @Override
  public boolean canEqual(Object other) {
    return other instanceof StreamEventType;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StreamEventType<?> type && record.equals(type.record);
  }

  @Override
  public int hashCode() {
    return record.hashCode();
  }

  @Override
  public String toString() {
    return "StreamEvent<" + record + ">";
  }
}
