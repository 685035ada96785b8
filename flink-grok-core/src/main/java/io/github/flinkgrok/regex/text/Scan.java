package io.github.flinkgrok.regex.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.apache.flink.annotation.Internal;

/**
 * Searches in UTF-8 bytes, eight at a time. A search returns the first position that stops it, or
 * else its end.
 */
@Internal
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

  /** Stops at any byte that is at most CR: line ends, but also tabs. */
  public static int control(byte[] text, int at, int end) {
    return until(text, at, end, 0, 0, '\r' + 1, false);
  }

  /** The same, and at any byte that is not ASCII. It reads whole lines, so four words at a time. */
  public static int controlOrNonAscii(byte[] text, int at, int end) {
    int position = at;
    for (; position <= end - 4 * Long.BYTES; position += 4 * Long.BYTES) {
      long first = controlsOrNonAscii(text, position);
      long second = controlsOrNonAscii(text, position + Long.BYTES);
      long third = controlsOrNonAscii(text, position + 2 * Long.BYTES);
      long fourth = controlsOrNonAscii(text, position + 3 * Long.BYTES);
      if ((first | second | third | fourth) != 0) {
        return position + (zeros(first, zeros(second, zeros(third, zeros(fourth, 0)))) >>> 3);
      }
    }
    return until(text, position, end, 0, 0, '\r' + 1, true);
  }

  private static long controlsOrNonAscii(byte[] text, int at) {
    long word = (long) WORDS.get(text, at);
    return (below(word, '\r' + 1) | word) & HIGH_BITS;
  }

  /** A word's trailing zeros, plus {@code after} if it is all zeros; without a branch to guess. */
  private static int zeros(long word, int after) {
    int zeros = Long.numberOfTrailingZeros(word);
    return zeros + (after & -(zeros / Long.SIZE));
  }

  /**
   * Stops at either unsigned byte, at any byte below {@code floor} (at most 128), and if asked at
   * any byte that is not ASCII. Callers pass constants, so the JIT drops the unused tests.
   */
  public static int until(
      byte[] text, int at, int end, int first, int second, int floor, boolean nonAscii) {
    int position = at;
    // A word may reach past the end of the text, but not past the end of the array.
    int lastWord = Math.min(end - 1, text.length - Long.BYTES);
    while (position <= lastWord) {
      long word = (long) WORDS.get(text, position);
      long stops = floor > 0 ? below(word, floor) : 0;
      if (floor == 0 || first >= floor) {
        stops |= below(word ^ (ONES * first), 1);
      }
      if (second != first) {
        stops |= below(word ^ (ONES * second), 1);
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

  /** The first byte that is not part of a well-formed UTF-8 character. */
  public static int invalid(byte[] bytes, int start, int end) {
    int i = start;
    while (i < end) {
      if (bytes[i] >= 0) {
        i = until(bytes, i, end, 0x80, 0x80, 0, true);
        continue;
      }
      int length = Utf8.wellFormedLength(bytes, i, end);
      if (length == 0) {
        return i;
      }
      i += length;
    }
    return end;
  }

  /** The first byte that is neither a space nor a tab. */
  public static int nonBlank(byte[] bytes, int start, int end) {
    int i = start;
    while (i < end && (bytes[i] == ' ' || bytes[i] == '\t')) {
      i++;
    }
    return i;
  }

  public static boolean startsWith(byte[] bytes, int start, int end, String ascii) {
    if (end - start < ascii.length()) {
      return false;
    }
    for (int i = 0; i < ascii.length(); i++) {
      if (bytes[start + i] != ascii.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Sets the high bit of the first byte below {@code limit}. Later bytes' bits are unreliable. */
  private static long below(long word, int limit) {
    return (word - ONES * limit) & ~word;
  }
}
