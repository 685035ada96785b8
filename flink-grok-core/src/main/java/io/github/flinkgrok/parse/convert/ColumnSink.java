package io.github.flinkgrok.parse.convert;

import java.math.BigDecimal;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;

/**
 * Receives the values of a row, already converted, in the order of its columns. Bytes are only
 * valid during the call.
 */
@Internal
public interface ColumnSink {
  /** Starts the next row. The last one may have been left unfinished, by a reject. */
  void startRow();

  void writeNull();

  /** Takes valid UTF-8. */
  void writeString(byte[] bytes, int start, int end);

  void writeBytes(byte[] bytes, int start, int end);

  void writeBoolean(boolean value);

  void writeByte(byte value);

  void writeShort(short value);

  void writeInt(int value);

  void writeLong(long value);

  void writeFloat(float value);

  void writeDouble(double value);

  /** A decimal of a type with up to 18 digits. */
  void writeDecimal(long unscaled, DecimalType type);

  /** A decimal of a type with more than 18 digits, at that type's scale. */
  void writeDecimal(BigDecimal value);

  void writeDate(int epochDay);

  void writeTime(int milliOfDay);

  /** A TIMESTAMP, given as if it were in UTC. */
  void writeDateTime(long epochMilli, int nanoOfMilli, int precision);

  /** A TIMESTAMP_LTZ. */
  void writeInstant(long epochMilli, int nanoOfMilli, int precision);

  void writeMonths(int months);

  void writeDuration(long millis);

  /** The fields of a nested row follow. */
  void beginRow(RowType type);

  void endRow();

  /** The elements follow. */
  void beginArray(ArrayType type, int size);

  void endArray();

  /** All the keys follow. */
  void beginMap(MapType type, int size);

  /** All the values follow, in the order of their keys. */
  void beginMapValues(MapType type, int size);

  void endMap();
}
