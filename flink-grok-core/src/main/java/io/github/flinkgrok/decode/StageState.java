package io.github.flinkgrok.decode;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.flink.annotation.Internal;

/**
 * Saves, restores or clears a stage's state. A stage lists each value once, as {@code x =
 * state.number(x)}, so the three cannot drift apart. Cleared state is all zero, false and empty.
 */
@Internal
public abstract class StageState {
  public static final StageState CLEAR =
      new StageState() {
        @Override
        public long number(long value) {
          return 0;
        }

        @Override
        public void bytes(Bytes value) {
          value.clear();
        }

        @Override
        public String text(String value) {
          return "";
        }
      };

  /** The layout that is written: the order in which the stages list their values. */
  public static final int VERSION = 2;

  /** The version of the layout at hand. A stage leaves out the values that it did not have. */
  public int version() {
    return VERSION;
  }

  public abstract long number(long value);

  public abstract void bytes(Bytes value);

  public int count(int value) {
    return Math.toIntExact(number(value));
  }

  public boolean flag(boolean value) {
    return number(value ? 1 : 0) != 0;
  }

  public String text(String value) {
    byte[] encoded = value.getBytes(UTF_8);
    Bytes bytes = new Bytes();
    bytes.add(encoded, 0, encoded.length);
    bytes(bytes);
    return bytes.text();
  }

  /** An immutable list of texts. */
  public List<String> texts(List<String> value) {
    List<String> items = new ArrayList<>(value);
    list(items, "", this::text);
    return items.equals(value) ? value : List.copyOf(items);
  }

  /** One of {@code choices}, saved as its index there: the first is the cleared one. */
  public <T> T choice(T value, List<T> choices) {
    return choices.get(count(choices.indexOf(value)));
  }

  /**
   * A list, changed in place. {@code each} handles one item; a restored one starts as {@code
   * blank}.
   */
  public <T> void list(List<T> items, T blank, UnaryOperator<T> each) {
    int size = count(items.size());
    while (items.size() > size) {
      items.remove(items.size() - 1);
    }
    for (int i = 0; i < size; i++) {
      if (i < items.size()) {
        items.set(i, each.apply(items.get(i)));
      } else {
        items.add(each.apply(blank));
      }
    }
  }

  /** Writes numbers in groups of seven bits, lowest first, and bytes after their count. */
  public static final class Writer extends StageState {
    private final Bytes out = new Bytes();

    public Writer() {
      number(VERSION);
    }

    @Override
    public long number(long value) {
      long rest = value;
      for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
        out.add((int) rest | 0x80);
      }
      out.add((int) rest);
      return value;
    }

    @Override
    public void bytes(Bytes value) {
      number(value.length());
      out.add(value.array(), 0, value.length());
    }

    public byte[] toByteArray() {
      return Arrays.copyOf(out.array(), out.length());
    }
  }

  /** Reads what a {@link Writer} wrote; throws {@link BufferUnderflowException} past its end. */
  public static final class Reader extends StageState {
    private final byte[] saved;
    private final ByteBuffer in;

    private final int version;

    public Reader(byte[] saved) {
      this.saved = saved;
      this.in = ByteBuffer.wrap(saved);
      this.version = count(0);
    }

    @Override
    public int version() {
      return version;
    }

    @Override
    public long number(long ignored) {
      long value = 0;
      for (int shift = 0; ; shift += 7) {
        byte group = in.get();
        value |= (group & 0x7FL) << shift;
        if (group >= 0) {
          return value;
        }
      }
    }

    @Override
    public void bytes(Bytes value) {
      int length = count(0);
      if (length < 0 || length > in.remaining()) {
        throw new BufferUnderflowException();
      }
      value.clear();
      value.add(saved, in.position(), in.position() + length);
      in.position(in.position() + length);
    }
  }
}
