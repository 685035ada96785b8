package io.github.flinkgrok.decode;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches in UTF-8 bytes, eight at a time. A search that finds nothing returns its end. */
public final class Scan {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private Scan() {}

  public static int indexOf(byte[] bytes, int start, int end, int wanted) {
    long pattern = ONES * wanted;
    int i = start;
    for (; i <= end - Long.BYTES; i += Long.BYTES) {
      long word = (long) WORDS.get(bytes, i) ^ pattern;
      long hits = (word - ONES) & ~word & HIGH_BITS;
      if (hits != 0) {
        return i + firstByte(hits);
      }
    }
    while (i < end && bytes[i] != wanted) {
      i++;
    }
    return i;
  }

  /** The first byte that is not ASCII, or is at most CR: line ends, but also tabs. */
  public static int controlOrNonAscii(byte[] bytes, int start, int end) {
    int i = start;
    for (; i <= end - Long.BYTES; i += Long.BYTES) {
      long word = (long) WORDS.get(bytes, i);
      long hits = ((word - ONES * ('\r' + 1)) | word) & HIGH_BITS;
      if (hits != 0) {
        return i + firstByte(hits);
      }
    }
    while (i < end && bytes[i] > '\r') {
      i++;
    }
    return i;
  }

  /** The first byte that is at most CR. */
  public static int control(byte[] bytes, int start, int end) {
    int i = start;
    for (; i <= end - Long.BYTES; i += Long.BYTES) {
      long word = (long) WORDS.get(bytes, i);
      long hits = (word - ONES * ('\r' + 1)) & ~word & HIGH_BITS;
      if (hits != 0) {
        return i + firstByte(hits);
      }
    }
    while (i < end && (bytes[i] & 0xFF) > '\r') {
      i++;
    }
    return i;
  }

  /** The first byte that is not part of a well-formed UTF-8 character. */
  public static int invalid(byte[] bytes, int start, int end) {
    int i = start;
    while (i < end) {
      if (bytes[i] < 0) {
        int length = characterLength(bytes, i, end);
        if (length == 0) {
          return i;
        }
        i += length;
      } else if (i <= end - Long.BYTES) {
        i += firstByte((long) WORDS.get(bytes, i) & HIGH_BITS);
      } else {
        i++;
      }
    }
    return end;
  }

  /** The start of the character that holds the byte at {@code index}, if after {@code start}. */
  public static int characterStart(byte[] bytes, int start, int index) {
    for (int i = index; i > start && i > index - 4; i--) {
      if (!continues(bytes[i])) {
        return i;
      }
    }
    return index;
  }

  /** The index after the byte at {@code index} and the continuation bytes that follow it. */
  public static int nextCharacter(byte[] bytes, int index, int end) {
    int i = index + 1;
    while (i < end && continues(bytes[i])) {
      i++;
    }
    return i;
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

  /** The length of the non-ASCII character at {@code i}; 0 if it is malformed or incomplete. */
  private static int characterLength(byte[] bytes, int i, int end) {
    int lead = bytes[i] & 0xFF;
    int length = lead < 0xC2 || lead > 0xF4 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (length == 0 || length > end - i) {
      return 0;
    }
    // The second byte's range rules out overlong forms, surrogates and values past U+10FFFF.
    int second = bytes[i + 1] & 0xFF;
    int lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    int highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    boolean wellFormed =
        second >= lowest
            && second <= highest
            && (length < 3 || continues(bytes[i + 2]))
            && (length < 4 || continues(bytes[i + 3]));
    return wellFormed ? length : 0;
  }

  private static boolean continues(byte value) {
    return (value & 0xC0) == 0x80;
  }

  private static int firstByte(long hits) {
    return Long.numberOfTrailingZeros(hits) >>> 3;
  }
}
