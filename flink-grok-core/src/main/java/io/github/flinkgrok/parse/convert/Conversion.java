package io.github.flinkgrok.parse.convert;

import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** Turns text into a value of one type. It may hold scratch state, so a parser has its own. */
@Internal
public interface Conversion {
  /**
   * Writes the value of the text, or nothing.
   *
   * @return null, or what is wrong with the text, such as "it is not a whole number"
   */
  @Nullable String write(byte[] bytes, int start, int end, ColumnSink sink);
}
