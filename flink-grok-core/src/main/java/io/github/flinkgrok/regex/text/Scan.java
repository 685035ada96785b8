package io.github.flinkgrok.regex.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Finds a byte eight at a time. Each method returns the first position in {@code [at, end)} that
 * stops it, or {@code end}.
 */
public final class Scan {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Scan() {}

  /** Stops at the unsigned byte {@code stop}. */
  public static int until(byte[] text, int at, int end, int stop) {
    return until(text, at, end, stop, stop, 0, false);
  }

  /**
   * Stops at either unsigned byte, at any byte below {@code floor} (at most 128), and if asked at
   * any byte that is not ASCII. Generated code passes constants, so the JIT drops the unused tests.
   */
  public static int until(
      byte[] text, int at, int end, int first, int second, int floor, boolean nonAscii) {
    int position = at;
    // A word may reach past the end of the text, but not past the end of the array.
    int lastWord = Math.min(end - 1, text.length - Long.BYTES);
    while (position <= lastWord) {
      long word = (long) WORDS.get(text, position);
      long stops = below(word ^ (ONES * first), 1);
      if (second != first) {
        stops |= below(word ^ (ONES * second), 1);
      }
      if (floor > 0) {
        stops |= below(word, floor);
      }
      if (nonAscii) {
        stops |= word;
      }
      stops &= HIGH_BITS;
      if (stops != 0) {
        return Math.min(end, position + (Long.numberOfTrailingZeros(stops) >>> 3));
      }
      position += Long.BYTES;
    }
    for (; position < end; position++) {
      int b = text[position] & 0xFF;
      if (b == first || b == second || b < floor || (nonAscii && b >= 0x80)) {
        return position;
      }
    }
    return end;
  }

  /** Sets the high bit of the first byte below {@code limit}. Later bytes' bits are unreliable. */
  private static long below(long word, int limit) {
    return (word - ONES * limit) & ~word;
  }
}
