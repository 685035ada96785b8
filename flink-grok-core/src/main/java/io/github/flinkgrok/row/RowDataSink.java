package io.github.flinkgrok.row;

import io.github.flinkgrok.parse.convert.ColumnSink;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.memory.MemorySegment;
import org.apache.flink.core.memory.MemorySegmentFactory;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.binary.BinaryArrayData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;

/**
 * Builds {@link RowData} in Flink's binary layout, byte for byte as Flink's own writers do.
 *
 * <p>Such a row is one array, so the copy that Flink makes between chained operators, and its
 * serialization, are one {@code memcpy} instead of several objects for each column.
 *
 * <p>A row or an array is its null bits, then a slot for each value, then the values that do not
 * fit their slot, which holds their offset and size instead.
 */
@Internal
public final class RowDataSink implements ColumnSink {
  private static final VarHandle SHORT = view(short[].class, ByteOrder.nativeOrder());
  private static final VarHandle INT = view(int[].class, ByteOrder.nativeOrder());
  private static final VarHandle LONG = view(long[].class, ByteOrder.nativeOrder());
  private static final VarHandle TEXT_WORD = view(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int WIDE_DECIMAL_BYTES = 16;
  private static final int SAVED_PER_CONTAINER = 4;

  /**
   * Rows share blocks of this size, as an array and a segment for each cost more than its bytes.
   */
  private static final int BLOCK_BYTES = 8192;

  private final int arity;
  private byte[] buffer = {};
  private MemorySegment[] segments = {};

  /** Where the current row starts. The rows before it have been handed out. */
  private int rowStart;

  private boolean handedOut;
  private int size;

  // The row or array being written: where it starts, and where its next value goes.
  private int base;
  private long nullBit;
  private int slot;
  private int slotWidth;

  // The same for each container around it.
  private long[] outer = new long[4 * SAVED_PER_CONTAINER];
  private int depth;

  public RowDataSink(RowType type) {
    arity = type.getFieldCount();
  }

  /** The row that was written last. Later rows do not change it. */
  public RowData row() {
    BinaryRowData row = new BinaryRowData(arity);
    row.pointTo(segments, rowStart, size - rowStart);
    handedOut = true;
    return row;
  }

  @Override
  public void startRow() {
    if (handedOut) {
      boolean similarRowsFit = buffer.length - size >= 2L * (size - rowStart);
      if (!similarRowsFit) {
        use(new byte[BLOCK_BYTES]);
      }
      rowStart = similarRowsFit ? size : 0;
      handedOut = false;
    }
    size = rowStart;
    depth = 0;
    openRow(arity);
  }

  @Override
  public void writeNull() {
    buffer[(int) (nullBit >>> 3)] |= (byte) (1 << (nullBit & 7));
    nextSlot();
  }

  @Override
  public void writeString(byte[] bytes, int start, int end) {
    writeBytes(bytes, start, end);
  }

  @Override
  public void writeBytes(byte[] bytes, int start, int end) {
    int length = end - start;
    if (length < Long.BYTES) {
      writeInSlot(bytes, start, length);
      return;
    }
    int padded = padded(length);
    int at = reserve(padded);
    LONG.set(buffer, at + padded - Long.BYTES, 0L);
    System.arraycopy(bytes, start, buffer, at, length);
    pointTo(at, length);
  }

  /** Up to seven bytes share their slot with their length, in its most significant byte. */
  private void writeInSlot(byte[] bytes, int start, int length) {
    long text = 0;
    if (start <= bytes.length - Long.BYTES) {
      text = (long) TEXT_WORD.get(bytes, start) & ((1L << (8 * length)) - 1);
    } else {
      for (int i = 0; i < length; i++) {
        text |= (bytes[start + i] & 0xffL) << (8 * i);
      }
    }
    long mark = 0x80L | length;
    TEXT_WORD.set(
        buffer, nextSlot(), BinaryRowData.LITTLE_ENDIAN ? text | (mark << 56) : (text << 8) | mark);
  }

  @Override
  public void writeBoolean(boolean value) {
    writeByte((byte) (value ? 1 : 0));
  }

  @Override
  public void writeByte(byte value) {
    buffer[nextSlot()] = value;
  }

  @Override
  public void writeShort(short value) {
    SHORT.set(buffer, nextSlot(), value);
  }

  @Override
  public void writeInt(int value) {
    INT.set(buffer, nextSlot(), value);
  }

  @Override
  public void writeLong(long value) {
    LONG.set(buffer, nextSlot(), value);
  }

  @Override
  public void writeFloat(float value) {
    writeInt(Float.floatToRawIntBits(value));
  }

  @Override
  public void writeDouble(double value) {
    writeLong(Double.doubleToRawLongBits(value));
  }

  @Override
  public void writeDecimal(long unscaled, DecimalType type) {
    writeLong(unscaled);
  }

  @Override
  public void writeDecimal(BigDecimal value) {
    byte[] unscaled = value.unscaledValue().toByteArray();
    int at = reserveZeros(WIDE_DECIMAL_BYTES);
    System.arraycopy(unscaled, 0, buffer, at, unscaled.length);
    pointTo(at, unscaled.length);
  }

  @Override
  public void writeDate(int epochDay) {
    writeInt(epochDay);
  }

  @Override
  public void writeTime(int milliOfDay) {
    writeInt(milliOfDay);
  }

  @Override
  public void writeDateTime(long epochMilli, int nanoOfMilli, int precision) {
    writeInstant(epochMilli, nanoOfMilli, precision);
  }

  @Override
  public void writeInstant(long epochMilli, int nanoOfMilli, int precision) {
    if (TimestampData.isCompact(precision)) {
      writeLong(epochMilli);
    } else {
      int at = reserve(Long.BYTES);
      LONG.set(buffer, at, epochMilli);
      pointTo(at, nanoOfMilli);
    }
  }

  @Override
  public void writeMonths(int months) {
    writeInt(months);
  }

  @Override
  public void writeDuration(long millis) {
    writeLong(millis);
  }

  @Override
  public void beginRow(RowType type) {
    enter();
    openRow(type.getFieldCount());
  }

  @Override
  public void endRow() {
    leave();
  }

  @Override
  public void beginArray(ArrayType type, int elements) {
    enter();
    openArray(type.getElementType(), elements);
  }

  @Override
  public void endArray() {
    leave();
  }

  /** A map is the byte size of its array of keys, that array, and the array of values. */
  @Override
  public void beginMap(MapType type, int entries) {
    enter();
    reserve(Integer.BYTES);
    openArray(type.getKeyType(), entries);
  }

  @Override
  public void beginMapValues(MapType type, int entries) {
    INT.set(buffer, base - Integer.BYTES, size - base);
    openArray(type.getValueType(), entries);
  }

  @Override
  public void endMap() {
    leave();
    reserveZeros(Long.BYTES - Integer.BYTES);
  }

  private void openRow(int fields) {
    int header = BinaryRowData.calculateBitSetWidthInBytes(fields);
    base = reserve(header + fields * Long.BYTES);
    for (int at = base; at < size; at += Long.BYTES) {
      LONG.set(buffer, at, 0L);
    }
    nullBit = 8L * base + BinaryRowData.HEADER_SIZE_IN_BITS;
    slot = base + header;
    slotWidth = Long.BYTES;
  }

  private void openArray(LogicalType element, int elements) {
    int header = BinaryArrayData.calculateHeaderInBytes(elements);
    slotWidth = BinaryArrayData.calculateFixLengthPartSize(element);
    base = reserveZeros(padded(header + elements * slotWidth));
    INT.set(buffer, base, elements);
    nullBit = 8L * (base + Integer.BYTES);
    slot = base + header;
  }

  /** Saves the current container. The start of the inner one waits in its slot. */
  private void enter() {
    if (depth == outer.length) {
      outer = Arrays.copyOf(outer, 2 * depth);
    }
    outer[depth++] = base;
    outer[depth++] = nullBit;
    outer[depth++] = slot;
    outer[depth++] = slotWidth;
    INT.set(buffer, slot, size);
  }

  private void leave() {
    slotWidth = (int) outer[--depth];
    slot = (int) outer[--depth];
    nullBit = outer[--depth];
    base = (int) outer[--depth];
    int start = (int) INT.get(buffer, slot);
    pointTo(start, size - start);
  }

  private void pointTo(int at, int length) {
    writeLong(((long) (at - base) << 32) | length);
  }

  private int nextSlot() {
    int at = slot;
    slot += slotWidth;
    nullBit++;
    return at;
  }

  private int reserve(int length) {
    int at = size;
    size = Math.addExact(at, length);
    if (size > buffer.length) {
      use(Arrays.copyOf(buffer, Math.max(size, 2 * buffer.length)));
    }
    return at;
  }

  private void use(byte[] block) {
    buffer = block;
    segments = new MemorySegment[] {MemorySegmentFactory.wrap(block)};
  }

  private int reserveZeros(int length) {
    int at = reserve(length);
    Arrays.fill(buffer, at, size, (byte) 0);
    return at;
  }

  private static int padded(int length) {
    return (length + 7) & ~7;
  }

  private static VarHandle view(Class<?> arrayType, ByteOrder order) {
    return MethodHandles.byteArrayViewVarHandle(arrayType, order);
  }
}
