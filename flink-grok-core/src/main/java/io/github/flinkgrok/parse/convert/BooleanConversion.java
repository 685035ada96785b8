package io.github.flinkgrok.parse.convert;

import org.jspecify.annotations.Nullable;

/** The usual words for true and false, in any letter case. */
final class BooleanConversion implements Conversion {
  /** Words for true at even indexes, and for false at odd ones. */
  private static final String[] WORDS = {
    "true", "false", "t", "f", "1", "0", "yes", "no", "y", "n", "on", "off"
  };

  private static final String NOT_A_BOOLEAN = "it is none of " + String.join(", ", WORDS);

  @Override
  public @Nullable String write(byte[] bytes, int start, int end, ColumnSink sink) {
    for (int i = 0; i < WORDS.length; i++) {
      if (spells(WORDS[i], bytes, start, end)) {
        sink.writeBoolean(i % 2 == 0);
        return null;
      }
    }
    return NOT_A_BOOLEAN;
  }

  private static boolean spells(String word, byte[] bytes, int start, int end) {
    if (word.length() != end - start) {
      return false;
    }
    for (int at = start; at < end; at++) {
      if (Character.toLowerCase((char) (bytes[at] & 0xff)) != word.charAt(at - start)) {
        return false;
      }
    }
    return true;
  }
}
