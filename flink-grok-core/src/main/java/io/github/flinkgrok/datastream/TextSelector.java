package io.github.flinkgrok.datastream;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Gives a record's text, or null if it has none. */
@FunctionalInterface
public interface TextSelector<T> extends Serializable {
  @Nullable String text(T record);
}
