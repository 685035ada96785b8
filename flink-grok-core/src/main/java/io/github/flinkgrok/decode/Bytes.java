package io.github.flinkgrok.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import org.apache.flink.annotation.Internal;

/** A growing, reusable run of bytes. */
@Internal
public final class Bytes {
  private static final byte[] NONE = new byte[0];
  private static final int LONGEST_CHARACTER = 4;

  private byte[] array = NONE;
  private int length;

  /** The bytes, from 0 to {@link #length}. Growing makes a new array and leaves this one intact. */
  public byte[] array() {
    return array;
  }

  public int length() {
    return length;
  }

  public boolean isEmpty() {
    return length == 0;
  }

  public void add(int value) {
    reserve(1);
    array[length++] = (byte) value;
  }

  public void add(byte[] bytes, int start, int end) {
    reserve(end - start);
    System.arraycopy(bytes, start, array, length, end - start);
    length += end - start;
  }

  /** Adds a whole text. The encoder has to replace what it cannot encode. */
  public void add(CharBuffer text, CharsetEncoder encoder) {
    encoder.reset();
    CoderResult result;
    do {
      reserve(text.remaining() + LONGEST_CHARACTER);
      ByteBuffer room = ByteBuffer.wrap(array, length, array.length - length);
      result = encoder.encode(text, room, true);
      length = room.position();
    } while (result.isOverflow());
  }

  /** Adds it as UTF-8. Half a surrogate pair becomes U+FFFD. */
  public void addCodePoint(int codePoint) {
    if (codePoint < 0x80) {
      add(codePoint);
      return;
    }
    int value = codePoint >= 0xD800 && codePoint <= 0xDFFF ? 0xFFFD : codePoint;
    int following = value < 0x800 ? 1 : value < 0x10000 ? 2 : 3;
    add((0xFF80 >> following) | (value >> (6 * following)));
    for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
      add(0x80 | ((value >> shift) & 0x3F));
    }
  }

  public void dropFirst(int count) {
    if (count > 0) {
      length -= count;
      System.arraycopy(array, count, array, 0, length);
    }
  }

  public void clear() {
    length = 0;
  }

  public String text() {
    return new String(array, 0, length, UTF_8);
  }

  private void reserve(int more) {
    if (more > array.length - length) {
      array =
          Arrays.copyOf(array, Math.max(length + more, array.length + (array.length >> 1) + 32));
    }
  }
}
