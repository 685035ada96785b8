package io.github.flinkgrok.datastream.types;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.parse.convert.ColumnSink;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Arrays;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** Collects a row's values as Java objects. */
@Internal
public final class ObjectSink implements ColumnSink {
  private static final long NANOS_PER_MILLI = 1_000_000;

  /** An outer container, saved while an inner one is written. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record Outer(JavaType type, @Nullable Object[] values, int next) {}

  private final JavaType.Struct row;
  private final ArrayDeque<Outer> outer = new ArrayDeque<>();
  private JavaType type;
  private @Nullable Object[] values = {};
  private int next;

  public ObjectSink(JavaType.Struct row) {
    this.row = row;
    type = row;
  }

  /** The values of the row that was written last, in an array of their own. */
  public @Nullable Object[] values() {
    return values;
  }

  @Override
  public void startRow() {
    outer.clear();
    open(row, row.fields().size());
  }

  @Override
  public void writeNull() {
    next++;
  }

  @Override
  public void writeString(byte[] bytes, int start, int end) {
    add(new String(bytes, start, end - start, UTF_8));
  }

  @Override
  public void writeBytes(byte[] bytes, int start, int end) {
    add(Arrays.copyOfRange(bytes, start, end));
  }

  @Override
  public void writeBoolean(boolean value) {
    add(value);
  }

  @Override
  public void writeByte(byte value) {
    add(value);
  }

  @Override
  public void writeShort(short value) {
    add(value);
  }

  @Override
  public void writeInt(int value) {
    add(value);
  }

  @Override
  public void writeLong(long value) {
    add(value);
  }

  @Override
  public void writeFloat(float value) {
    add(value);
  }

  @Override
  public void writeDouble(double value) {
    add(value);
  }

  @Override
  public void writeDecimal(BigDecimal value) {
    add(value);
  }

  @Override
  public void writeDecimal(long unscaled, DecimalType decimal) {
    add(BigDecimal.valueOf(unscaled, decimal.getScale()));
  }

  @Override
  public void writeDate(int epochDay) {
    add(LocalDate.ofEpochDay(epochDay));
  }

  @Override
  public void writeTime(int milliOfDay) {
    add(LocalTime.ofNanoOfDay(milliOfDay * NANOS_PER_MILLI));
  }

  @Override
  public void writeDateTime(long epochMilli, int nanoOfMilli, int precision) {
    add(LocalDateTime.ofInstant(instant(epochMilli, nanoOfMilli), ZoneOffset.UTC));
  }

  @Override
  public void writeInstant(long epochMilli, int nanoOfMilli, int precision) {
    add(instant(epochMilli, nanoOfMilli));
  }

  @Override
  public void writeMonths(int months) {
    add(months);
  }

  @Override
  public void writeDuration(long millis) {
    add(millis);
  }

  @Override
  public void beginRow(RowType inner) {
    enter(inner.getFieldCount());
  }

  @Override
  public void endRow() {
    leave();
  }

  @Override
  public void beginArray(ArrayType array, int size) {
    enter(size);
  }

  @Override
  public void endArray() {
    leave();
  }

  @Override
  public void beginMap(MapType map, int size) {
    enter(2 * size);
  }

  @Override
  public void beginMapValues(MapType map, int size) {}

  @Override
  public void endMap() {
    leave();
  }

  private static Instant instant(long epochMilli, int nanoOfMilli) {
    return Instant.ofEpochMilli(epochMilli).plusNanos(nanoOfMilli);
  }

  private void add(@Nullable Object value) {
    values[next++] = value;
  }

  private void open(JavaType container, int size) {
    type = container;
    values = new Object[size];
    next = 0;
  }

  private void enter(int size) {
    outer.push(new Outer(type, values, next));
    open(type.part(next), size);
  }

  /** A reject closes its containers unfinished, and those cannot be built. */
  private void leave() {
    Object built = next == values.length ? type.build(values) : null;
    Outer around = outer.pop();
    type = around.type;
    values = around.values;
    next = around.next;
    if (built != null) {
      add(built);
    }
  }
}
