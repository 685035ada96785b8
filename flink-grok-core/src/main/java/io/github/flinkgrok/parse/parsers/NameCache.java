package io.github.flinkgrok.parse.parsers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gives the same String for a name that recurs in the text, in bounded memory and time. */
final class NameCache {
  private static final int SLOT_BITS = 11;
  private static final int SLOTS = 1 << SLOT_BITS;
  private static final int PROBES = 8;
  private static final int LONGEST_CACHED = 128;

  private final @Nullable Entry[] entries = new Entry[SLOTS];

  @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
  private record Entry(int hash, byte[] bytes, String name) {}

  String get(byte[] text, int start, int end) {
    if (end - start > LONGEST_CACHED) {
      return new String(text, start, end - start, UTF_8);
    }
    int hash = 0;
    for (int i = start; i < end; i++) {
      hash = 31 * hash + text[i];
    }
    // Fibonacci hashing spreads names that differ only in their last character.
    int home = (hash * 0x9E3779B9) >>> (Integer.SIZE - SLOT_BITS);
    for (int probe = 0; probe < PROBES; probe++) {
      int slot = (home + probe) % SLOTS;
      Entry entry = entries[slot];
      if (entry == null) {
        return put(slot, hash, text, start, end);
      }
      if (entry.hash == hash
          && Arrays.equals(entry.bytes, 0, entry.bytes.length, text, start, end)) {
        return entry.name;
      }
    }
    return put(home, hash, text, start, end);
  }

  private String put(int slot, int hash, byte[] text, int start, int end) {
    byte[] bytes = Arrays.copyOfRange(text, start, end);
    String name = new String(bytes, UTF_8);
    entries[slot] = new Entry(hash, bytes, name);
    return name;
  }
}
