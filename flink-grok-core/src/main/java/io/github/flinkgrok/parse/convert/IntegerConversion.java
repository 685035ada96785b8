package io.github.flinkgrok.parse.convert;

import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/** An optional sign and decimal digits, into TINYINT, SMALLINT, INT or BIGINT. */
@Internal
public final class IntegerConversion implements Conversion {
  private static final String NOT_WHOLE = "it is not a whole number";

  private final int bits;
  private final long min;
  private final long max;
  private final String outOfRange;

  IntegerConversion(LogicalTypeRoot type) {
    bits = bits(type);
    min = -1L << (bits - 1);
    max = ~min;
    outOfRange = "it is outside " + min + " to " + max;
  }

  /** The width of an integer type, and 0 for any other. */
  static int bits(LogicalTypeRoot type) {
    return switch (type) {
      case TINYINT -> Byte.SIZE;
      case SMALLINT -> Short.SIZE;
      case INTEGER -> Integer.SIZE;
      case BIGINT -> Long.SIZE;
      default -> 0;
    };
  }

  @Override
  public @Nullable String write(byte[] bytes, int start, int end, ColumnSink sink) {
    boolean negative = bytes[start] == '-';
    int at = negative || bytes[start] == '+' ? start + 1 : start;
    if (at == end) {
      return NOT_WHOLE;
    }
    // Summed below zero, where the range reaches one further.
    long negated = 0;
    boolean overflow = false;
    for (; at < end; at++) {
      int digit = bytes[at] - '0';
      if (digit < 0 || digit > 9) {
        return NOT_WHOLE;
      }
      overflow |= negated < Long.MIN_VALUE / 10;
      negated = 10 * negated - digit;
      overflow |= negated > 0;
    }
    if (overflow || negated < (negative ? min : -max)) {
      return outOfRange;
    }
    long value = negative ? negated : -negated;
    switch (bits) {
      case Byte.SIZE -> sink.writeByte((byte) value);
      case Short.SIZE -> sink.writeShort((short) value);
      case Integer.SIZE -> sink.writeInt((int) value);
      default -> sink.writeLong(value);
    }
    return null;
  }
}
