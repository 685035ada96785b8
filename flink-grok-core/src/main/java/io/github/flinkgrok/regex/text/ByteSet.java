package io.github.flinkgrok.regex.text;

import java.util.stream.IntStream;
import org.apache.flink.annotation.Internal;

/**
 * What may stand at a position: some of the 256 byte values, 64 to a word, and perhaps the edge of
 * the text.
 */
@Internal
public record ByteSet(long word0, long word1, long word2, long word3, boolean edge) {
  public static final ByteSet NONE = new ByteSet(0, 0, 0, 0, false);
  public static final ByteSet EDGE = new ByteSet(0, 0, 0, 0, true);
  public static final ByteSet ALL = new ByteSet(-1, -1, -1, -1, true);
  public static final ByteSet NON_ASCII = new ByteSet(0, 0, -1, -1, false);

  /** Whatever can follow a character boundary: all but the continuation bytes. */
  public static final ByteSet BOUNDARY = new ByteSet(-1, -1, 0, -1, true);

  public static ByteSet range(int first, int last) {
    return new ByteSet(
        bits(first, last),
        bits(first - 64, last - 64),
        bits(first - 128, last - 128),
        bits(first - 192, last - 192),
        false);
  }

  private static long bits(int first, int last) {
    return last < 0 || first > 63
        ? 0
        : (-1L << Math.max(first, 0)) & (-1L >>> (63 - Math.min(last, 63)));
  }

  public boolean contains(int unsignedByte) {
    long word =
        unsignedByte < 128
            ? (unsignedByte < 64 ? word0 : word1)
            : (unsignedByte < 192 ? word2 : word3);
    return ((word >>> unsignedByte) & 1) != 0;
  }

  /** Whether this set holds what stands at {@code at}. */
  public boolean admits(byte[] text, int at, int end) {
    return at < end ? contains(text[at] & 0xFF) : edge;
  }

  public ByteSet union(ByteSet o) {
    return new ByteSet(
        word0 | o.word0, word1 | o.word1, word2 | o.word2, word3 | o.word3, edge || o.edge);
  }

  public ByteSet intersect(ByteSet o) {
    return new ByteSet(
        word0 & o.word0, word1 & o.word1, word2 & o.word2, word3 & o.word3, edge && o.edge);
  }

  public ByteSet minus(ByteSet o) {
    return new ByteSet(
        word0 & ~o.word0, word1 & ~o.word1, word2 & ~o.word2, word3 & ~o.word3, edge && !o.edge);
  }

  public boolean overlaps(ByteSet other) {
    return !intersect(other).equals(NONE);
  }

  /** The byte values, unsigned and ascending. */
  public int[] members() {
    return IntStream.range(0, 256).filter(this::contains).toArray();
  }

  /** A flag for each unsigned byte value. */
  public boolean[] table() {
    boolean[] table = new boolean[256];
    for (int b = 0; b < 256; b++) {
      table[b] = contains(b);
    }
    return table;
  }
}
