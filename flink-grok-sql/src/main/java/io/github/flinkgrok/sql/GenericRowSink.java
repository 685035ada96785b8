package io.github.flinkgrok.sql;

import io.github.flinkgrok.parse.convert.ColumnSink;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.core.memory.MemorySegment;
import org.apache.flink.core.memory.MemorySegmentFactory;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.binary.BinaryStringData;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeUtils;
import org.jspecify.annotations.Nullable;

/** Builds {@link GenericRowData}, to which connectors that add a key or metadata cast a row. */
final class GenericRowSink implements ColumnSink {
  /** Strings share blocks of this size, as a segment for each would cost more than its bytes. */
  private static final int BLOCK_BYTES = 1024;

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Outer(LogicalType type, @Nullable Object[] values, int next) {}

  private final RowType rowType;
  private final ArrayDeque<Outer> outer = new ArrayDeque<>();

  // The row, array or map that is being written.
  private LogicalType type;
  private @Nullable Object[] values = {};
  private int next;

  private byte[] block = {};
  private MemorySegment[] segments = {};
  private int used;

  GenericRowSink(RowType rowType) {
    this.rowType = rowType;
    type = rowType;
  }

  /** The row that was written last. */
  GenericRowData row() {
    return GenericRowData.of(values);
  }

  @Override
  public void startRow() {
    outer.clear();
    type = rowType;
    values = new Object[rowType.getFieldCount()];
    next = 0;
  }

  @Override
  public void writeString(byte[] bytes, int start, int end) {
    int length = end - start;
    if (length >= block.length - used) {
      block = new byte[Math.max(length, BLOCK_BYTES)];
      segments = new MemorySegment[] {MemorySegmentFactory.wrap(block)};
      used = 0;
    }
    System.arraycopy(bytes, start, block, used, length);
    values[next++] = BinaryStringData.fromAddress(segments, used, length);
    used += length;
  }

  @Override
  public void writeDecimal(BigDecimal value) {
    DecimalType decimal = (DecimalType) type.getChildren().get(type instanceof RowType ? next : 0);
    values[next++] = DecimalData.fromBigDecimal(value, decimal.getPrecision(), decimal.getScale());
  }

  @Override
  public void writeNull() {
    values[next++] = null;
  }

  @Override
  public void writeBytes(byte[] bytes, int start, int end) {
    values[next++] = Arrays.copyOfRange(bytes, start, end);
  }

  @Override
  public void writeBoolean(boolean value) {
    values[next++] = value;
  }

  @Override
  public void writeByte(byte value) {
    values[next++] = value;
  }

  @Override
  public void writeShort(short value) {
    values[next++] = value;
  }

  @Override
  public void writeInt(int value) {
    values[next++] = value;
  }

  @Override
  public void writeLong(long value) {
    values[next++] = value;
  }

  @Override
  public void writeFloat(float value) {
    values[next++] = value;
  }

  @Override
  public void writeDouble(double value) {
    values[next++] = value;
  }

  @Override
  public void writeDecimal(long unscaled, DecimalType decimal) {
    values[next++] =
        DecimalData.fromUnscaledLong(unscaled, decimal.getPrecision(), decimal.getScale());
  }

  @Override
  public void writeDate(int epochDay) {
    values[next++] = epochDay;
  }

  @Override
  public void writeTime(int milliOfDay) {
    values[next++] = milliOfDay;
  }

  @Override
  public void writeDateTime(long epochMilli, int nanoOfMilli, int precision) {
    values[next++] = TimestampData.fromEpochMillis(epochMilli, nanoOfMilli);
  }

  @Override
  public void writeInstant(long epochMilli, int nanoOfMilli, int precision) {
    values[next++] = TimestampData.fromEpochMillis(epochMilli, nanoOfMilli);
  }

  @Override
  public void writeMonths(int months) {
    values[next++] = months;
  }

  @Override
  public void writeDuration(long millis) {
    values[next++] = millis;
  }

  @Override
  public void beginRow(RowType row) {
    enter(row, new Object[row.getFieldCount()]);
  }

  @Override
  public void endRow() {
    leave(GenericRowData.of(values));
  }

  /** Flink's converters cast the array to that of its elements' class. */
  @Override
  public void beginArray(ArrayType array, int size) {
    Class<?> element = LogicalTypeUtils.toInternalConversionClass(array.getElementType());
    enter(array, (Object[]) Array.newInstance(element, size));
  }

  @Override
  public void endArray() {
    leave(new GenericArrayData(values));
  }

  @Override
  public void beginMap(MapType map, int size) {
    enter(map, new Object[2 * size]);
  }

  @Override
  public void beginMapValues(MapType map, int size) {}

  @Override
  public void endMap() {
    int size = values.length / 2;
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    for (int i = 0; i < size; i++) {
      entries.put(values[i], values[size + i]);
    }
    leave(new GenericMapData(entries));
  }

  private void enter(LogicalType container, Object[] parts) {
    outer.push(new Outer(type, values, next));
    type = container;
    values = parts;
    next = 0;
  }

  private void leave(Object container) {
    Outer around = outer.pop();
    type = around.type;
    values = around.values;
    next = around.next;
    values[next++] = container;
  }
}
