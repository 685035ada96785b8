package io.github.flinkgrok.datastream;

import java.io.Serializable;
import org.apache.flink.annotation.PublicEvolving;
import org.jspecify.annotations.Nullable;

/** Gives a record's bytes, or null if it has none. */
@FunctionalInterface
@PublicEvolving
public interface BytesSelector<T> extends Serializable {
  byte @Nullable [] bytes(T record);
}
