package io.github.flinkgrok.time;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Caches the text of a time except for the digits of its second and fraction. In a busy log the
 * next time is usually in the same minute, and then only those digits need reading.
 */
final class KnownMinute {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int MOST_WORDS = 8;
  private static final int NOTHING = -1;

  private final long[] words = new long[MOST_WORDS];

  /** The bits of each word that must stay the same. */
  private final long[] masks = new long[MOST_WORDS];

  private int length = NOTHING;
  private int secondAt;
  private int fractionAt;
  private int fractionDigits;

  /** Keeps the text that the cursor has just read, which has a second of two digits. */
  void keep(TimeCursor text, byte[] utf8, int start, int end) {
    if (end - start < Long.BYTES || end - start > MOST_WORDS * Long.BYTES) {
      length = NOTHING;
      return;
    }
    length = end - start;
    secondAt = text.secondAt - start;
    fractionAt = text.fractionAt - start;
    fractionDigits = text.has(TimeField.NANO) ? text.fractionDigits : 0;
    for (int i = 0; i * Long.BYTES < length; i++) {
      words[i] = (long) WORDS.get(utf8, start + wordAt(i));
      masks[i] = 0;
      for (int b = 0; b < Long.BYTES; b++) {
        masks[i] |= varies(wordAt(i) + b) ? 0 : 0xFFL << (Byte.SIZE * b);
      }
    }
  }

  /** The second of a text in this minute; negative for any other text. */
  int second(byte[] utf8, int start, int end) {
    if (end - start != length) {
      return NOTHING;
    }
    long changed = 0;
    for (int i = 0; i * Long.BYTES < length; i++) {
      changed |= ((long) WORDS.get(utf8, start + wordAt(i)) ^ words[i]) & masks[i];
    }
    int tens = utf8[start + secondAt] - '0';
    int ones = utf8[start + secondAt + 1] - '0';
    return changed == 0 && (tens | (5 - tens) | ones | (9 - ones)) >= 0
        ? 10 * tens + ones
        : NOTHING;
  }

  /** The fraction of a text that has a {@link #second}; negative if it is not all digits. */
  int nano(TimeCursor text, int start) {
    if (fractionDigits == 0) {
      return 0;
    }
    text.at = start + fractionAt;
    return text.countDigits(fractionDigits) == fractionDigits
        ? text.takeFraction(fractionDigits)
        : NOTHING;
  }

  /** The last word overlaps the one before it, so as not to reach past the text. */
  private int wordAt(int index) {
    return Math.min(index * Long.BYTES, length - Long.BYTES);
  }

  private boolean varies(int at) {
    return (at >= secondAt && at < secondAt + 2)
        || (at >= fractionAt && at < fractionAt + fractionDigits);
  }
}
