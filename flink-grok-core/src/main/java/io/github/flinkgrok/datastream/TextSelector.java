package io.github.flinkgrok.datastream;

import java.io.Serializable;
import org.apache.flink.annotation.PublicEvolving;
import org.jspecify.annotations.Nullable;

/** Gives a record's text, or null if it has none. */
@FunctionalInterface
@PublicEvolving
public interface TextSelector<T> extends Serializable {
  @Nullable String text(T record);
}
