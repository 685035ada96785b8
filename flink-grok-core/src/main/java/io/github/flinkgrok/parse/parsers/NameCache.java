package io.github.flinkgrok.parse.parsers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives the same String for a name that recurs in the text, in bounded memory and time. */
final class NameCache {
  private static final int SLOT_BITS = 11;
  private static final int SLOTS = 1 << SLOT_BITS;
  private static final int PROBES = 8;
  private static final int LONGEST_CACHED = 128;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Fibonacci hashing spreads names that differ only in one character. */
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;

  private final @Nullable Entry[] entries = new Entry[SLOTS];

  /** The first and the last eight bytes decide for most names, without a loop. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
  private record Entry(long head, long tail, int length, byte[] bytes, String name) {}

  String get(byte[] text, int start, int end) {
    int length = end - start;
    if (length > LONGEST_CACHED) {
      return new String(text, start, length, UTF_8);
    }
    long head = head(text, start, length);
    long tail = length > Long.BYTES ? (long) WORDS.get(text, end - Long.BYTES) : 0;
    int home = (int) (((head * GOLDEN + tail) * GOLDEN) >>> (Long.SIZE - SLOT_BITS));
    int slot = home;
    for (int probe = 0; probe < PROBES; probe++) {
      Entry entry = entries[(home + probe) & (SLOTS - 1)];
      if (entry == null) {
        slot = (home + probe) & (SLOTS - 1);
        break;
      }
      if (entry.head == head
          && entry.tail == tail
          && entry.length == length
          && (length <= 2 * Long.BYTES
              || Arrays.equals(entry.bytes, 0, length, text, start, end))) {
        return entry.name;
      }
    }
    return put(slot, head, tail, Arrays.copyOfRange(text, start, end));
  }

  /** Up to eight bytes, padded with zeros. */
  private static long head(byte[] text, int start, int length) {
    if (start <= text.length - Long.BYTES) {
      long word = (long) WORDS.get(text, start);
      return length >= Long.BYTES ? word : word & ((1L << (Byte.SIZE * length)) - 1);
    }
    long word = 0;
    for (int i = 0; i < length; i++) {
      word |= (text[start + i] & 0xFFL) << (Byte.SIZE * i);
    }
    return word;
  }

  private String put(int slot, long head, long tail, byte[] bytes) {
    String name = new String(bytes, UTF_8);
    entries[slot] = new Entry(head, tail, bytes.length, bytes, name);
    return name;
  }
}
