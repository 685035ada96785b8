package io.github.flinkgrok.parse.convert;

import java.math.BigDecimal;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;

/** Takes the values that are converted only to be checked. */
@Internal
public enum DiscardingSink implements ColumnSink {
  INSTANCE;

  @Override
  public void startRow() {}

  @Override
  public void writeNull() {}

  @Override
  public void writeString(byte[] bytes, int start, int end) {}

  @Override
  public void writeBytes(byte[] bytes, int start, int end) {}

  @Override
  public void writeBoolean(boolean value) {}

  @Override
  public void writeByte(byte value) {}

  @Override
  public void writeShort(short value) {}

  @Override
  public void writeInt(int value) {}

  @Override
  public void writeLong(long value) {}

  @Override
  public void writeFloat(float value) {}

  @Override
  public void writeDouble(double value) {}

  @Override
  public void writeDecimal(long unscaled, DecimalType type) {}

  @Override
  public void writeDecimal(BigDecimal value) {}

  @Override
  public void writeDate(int epochDay) {}

  @Override
  public void writeTime(int milliOfDay) {}

  @Override
  public void writeDateTime(long epochMilli, int nanoOfMilli, int precision) {}

  @Override
  public void writeInstant(long epochMilli, int nanoOfMilli, int precision) {}

  @Override
  public void writeMonths(int months) {}

  @Override
  public void writeDuration(long millis) {}

  @Override
  public void beginRow(RowType type) {}

  @Override
  public void endRow() {}

  @Override
  public void beginArray(ArrayType type, int size) {}

  @Override
  public void endArray() {}

  @Override
  public void beginMap(MapType type, int size) {}

  @Override
  public void beginMapValues(MapType type, int size) {}

  @Override
  public void endMap() {}
}
