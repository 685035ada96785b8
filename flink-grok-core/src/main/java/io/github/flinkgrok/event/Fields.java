package io.github.flinkgrok.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.apache.flink.annotation.Internal;

/**
 * Named values whose names are only known at run time, in order. A name may repeat. Values are
 * views of UTF-8 bytes, and the list is reused from event to event.
 */
@Internal
public final class Fields {
  /** The {@link #bytes}, by identity, of an element of an array that is NULL. It has no text. */
  @SuppressWarnings("MutablePublicArray") // It is empty.
  public static final byte[] NULL = new byte[0];

  private String[] names = new String[16];
  private byte[][] arrays = new byte[16][];
  private int[] starts = new int[16];
  private int[] ends = new int[16];
  private int size;

  @SuppressWarnings("ReferenceEquality") // Only to skip a store.
  public void add(String name, byte[] bytes, int start, int end) {
    if (size == names.length) {
      names = Arrays.copyOf(names, size * 2);
      arrays = Arrays.copyOf(arrays, size * 2);
      starts = Arrays.copyOf(starts, size * 2);
      ends = Arrays.copyOf(ends, size * 2);
    }
    // Avoids the GC write barrier: most events have the last one's names and buffer.
    if (names[size] != name) {
      names[size] = name;
    }
    if (arrays[size] != bytes) {
      arrays[size] = bytes;
    }
    starts[size] = start;
    ends[size] = end;
    size++;
  }

  public void add(String name, String value) {
    byte[] bytes = value.getBytes(UTF_8);
    add(name, bytes, 0, bytes.length);
  }

  /** Adds a NULL element, so that the later ones of its array keep their positions. */
  public void addNull(String name) {
    add(name, NULL, 0, 0);
  }

  public void addAll(Fields others) {
    for (int i = 0; i < others.size; i++) {
      add(others.names[i], others.arrays[i], others.starts[i], others.ends[i]);
    }
  }

  /** The index of the first field of this name, or -1. */
  public int indexOf(String name) {
    for (int i = 0; i < size; i++) {
      if (names[i].equals(name)) {
        return i;
      }
    }
    return -1;
  }

  /** Removes the fields of every other name. */
  public void keepOnly(String name) {
    int all = size;
    size = 0;
    for (int i = 0; i < all; i++) {
      if (names[i].equals(name)) {
        add(name, arrays[i], starts[i], ends[i]);
      }
    }
  }

  public void clear() {
    size = 0;
  }

  public int size() {
    return size;
  }

  public String name(int index) {
    return names[index];
  }

  public byte[] bytes(int index) {
    return arrays[index];
  }

  public int start(int index) {
    return starts[index];
  }

  public int end(int index) {
    return ends[index];
  }

  public String text(int index) {
    return new String(arrays[index], starts[index], ends[index] - starts[index], UTF_8);
  }
}
