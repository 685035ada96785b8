package io.github.flinkgrok.parse.write;

import io.github.flinkgrok.parse.convert.ColumnSink;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** A sink that holds one scalar, to write it again to another sink. It is reused. */
final class ScalarValue implements ColumnSink {
  private final LogicalType type;
  private final int precision;

  private boolean isNull = true;
  private long bits;
  private int nanoOfMilli;
  private byte[] bytes = {};
  private int length;

  ScalarValue(LogicalType type) {
    this.type = type;
    precision =
        switch (type.getTypeRoot()) {
          case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
              LogicalTypeChecks.getPrecision(type);
          default -> 0;
        };
  }

  boolean isNull() {
    return isNull;
  }

  void writeTo(ColumnSink sink) {
    if (isNull) {
      sink.writeNull();
      return;
    }
    switch (type.getTypeRoot()) {
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> sink.writeInstant(bits, nanoOfMilli, precision);
      case TIMESTAMP_WITHOUT_TIME_ZONE -> sink.writeDateTime(bits, nanoOfMilli, precision);
      case CHAR, VARCHAR -> sink.writeString(bytes, 0, length);
      case BINARY, VARBINARY -> sink.writeBytes(bytes, 0, length);
      case BOOLEAN -> sink.writeBoolean(bits != 0);
      case TINYINT -> sink.writeByte((byte) bits);
      case SMALLINT -> sink.writeShort((short) bits);
      case INTEGER -> sink.writeInt((int) bits);
      case BIGINT -> sink.writeLong(bits);
      case FLOAT -> sink.writeFloat(Float.intBitsToFloat((int) bits));
      case DOUBLE -> sink.writeDouble(Double.longBitsToDouble(bits));
      case DECIMAL -> writeDecimalTo(sink, (DecimalType) type);
      case DATE -> sink.writeDate((int) bits);
      case TIME_WITHOUT_TIME_ZONE -> sink.writeTime((int) bits);
      case INTERVAL_YEAR_MONTH -> sink.writeMonths((int) bits);
      case INTERVAL_DAY_TIME -> sink.writeDuration(bits);
      default -> throw notScalar();
    }
  }

  private void writeDecimalTo(ColumnSink sink, DecimalType decimal) {
    if (length == 0) {
      sink.writeDecimal(bits, decimal);
    } else {
      sink.writeDecimal(new BigDecimal(new BigInteger(bytes, 0, length), decimal.getScale()));
    }
  }

  void copy(ScalarValue other) {
    if (other.length > 0 || length > 0) {
      writeBytes(other.bytes, 0, other.length);
    }
    isNull = other.isNull;
    bits = other.bits;
    nanoOfMilli = other.nanoOfMilli;
  }

  int savedSize() {
    return 1 + Long.BYTES + 2 * Integer.BYTES + length;
  }

  void save(ByteBuffer out) {
    out.put((byte) (isNull ? 1 : 0)).putLong(bits).putInt(nanoOfMilli);
    out.putInt(length).put(bytes, 0, length);
  }

  void restore(ByteBuffer in) {
    isNull = in.get() != 0;
    bits = in.getLong();
    nanoOfMilli = in.getInt();
    length = in.getInt();
    bytes = new byte[length];
    in.get(bytes);
  }

  @Override
  public void startRow() {
    isNull = true;
  }

  @Override
  public void writeNull() {
    isNull = true;
  }

  @Override
  public void writeString(byte[] text, int start, int end) {
    writeBytes(text, start, end);
  }

  @Override
  public void writeBytes(byte[] value, int start, int end) {
    isNull = false;
    length = end - start;
    if (length > bytes.length) {
      bytes = new byte[length];
    }
    System.arraycopy(value, start, bytes, 0, length);
  }

  @Override
  public void writeLong(long value) {
    isNull = false;
    bits = value;
  }

  @Override
  public void writeDecimal(long unscaled, DecimalType decimal) {
    writeLong(unscaled);
  }

  @Override
  public void writeDecimal(BigDecimal value) {
    byte[] unscaled = value.unscaledValue().toByteArray();
    writeBytes(unscaled, 0, unscaled.length);
  }

  @Override
  public void writeDateTime(long epochMilli, int nanos, int digits) {
    writeInstant(epochMilli, nanos, digits);
  }

  @Override
  public void writeInstant(long epochMilli, int nanos, int digits) {
    writeLong(epochMilli);
    nanoOfMilli = nanos;
  }

  @Override
  public void writeBoolean(boolean value) {
    writeLong(value ? 1 : 0);
  }

  @Override
  public void writeByte(byte value) {
    writeLong(value);
  }

  @Override
  public void writeShort(short value) {
    writeLong(value);
  }

  @Override
  public void writeInt(int value) {
    writeLong(value);
  }

  @Override
  public void writeFloat(float value) {
    writeLong(Float.floatToRawIntBits(value));
  }

  @Override
  public void writeDouble(double value) {
    writeLong(Double.doubleToRawLongBits(value));
  }

  @Override
  public void writeDate(int epochDay) {
    writeLong(epochDay);
  }

  @Override
  public void writeTime(int milliOfDay) {
    writeLong(milliOfDay);
  }

  @Override
  public void writeMonths(int months) {
    writeLong(months);
  }

  @Override
  public void writeDuration(long millis) {
    writeLong(millis);
  }

  @Override
  public void beginRow(RowType row) {
    throw notScalar();
  }

  @Override
  public void endRow() {
    throw notScalar();
  }

  @Override
  public void beginArray(ArrayType array, int size) {
    throw notScalar();
  }

  @Override
  public void endArray() {
    throw notScalar();
  }

  @Override
  public void beginMap(MapType map, int size) {
    throw notScalar();
  }

  @Override
  public void beginMapValues(MapType map, int size) {
    throw notScalar();
  }

  @Override
  public void endMap() {
    throw notScalar();
  }

  private IllegalStateException notScalar() {
    return new IllegalStateException(type + " is not a scalar type.");
  }
}
