package io.github.flinkgrok.regex.compile;

import io.github.flinkgrok.regex.text.ByteSet;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The data of one generated class, which it holds in two static final arrays. The JIT knows their
 * lengths, so a look-up by byte needs no bounds check.
 */
final class Constants {
  static final String TABLE = "TABLE";
  static final String OBJECTS = "OBJECTS";

  private final Map<ByteSet, Integer> offsets = new LinkedHashMap<>();
  private final Map<Object, Integer> indexes = new LinkedHashMap<>();

  /** Where this set's 256 flags start in the table. */
  int offsetOf(ByteSet set) {
    return offsets.computeIfAbsent(set, key -> 256 * offsets.size());
  }

  int indexOf(Object object) {
    return indexes.computeIfAbsent(object, key -> indexes.size());
  }

  boolean[] table() {
    boolean[] table = new boolean[256 * offsets.size()];
    offsets.forEach((set, offset) -> System.arraycopy(set.table(), 0, table, offset, 256));
    return table;
  }

  Object[] objects() {
    return indexes.keySet().toArray();
  }
}
