package io.github.flinkgrok.parse.convert;

import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Writes times as values of one type, cutting the digits beyond its precision. */
@Internal
public final class TimeValues {
  private static final int SECONDS_PER_DAY = 86_400;
  private static final int NANOS_PER_MILLI = 1_000_000;
  private static final int NANO_DIGITS = 9;

  private final LogicalTypeRoot type;
  private final int precision;
  private final int nanoStep;

  public TimeValues(LogicalType type) {
    this.type = type.getTypeRoot();
    precision = type.is(LogicalTypeRoot.DATE) ? 0 : LogicalTypeChecks.getPrecision(type);
    nanoStep = (int) Numeral.powerOfTen(NANO_DIGITS - precision);
  }

  public void write(long epochSecond, int nano, ColumnSink sink) {
    int kept = nano - nano % nanoStep;
    int milli = kept / NANOS_PER_MILLI;
    int nanoOfMilli = kept % NANOS_PER_MILLI;
    switch (type) {
      case DATE -> sink.writeDate((int) Math.floorDiv(epochSecond, SECONDS_PER_DAY));
      case TIME_WITHOUT_TIME_ZONE ->
          sink.writeTime(1000 * Math.floorMod(epochSecond, SECONDS_PER_DAY) + milli);
      case TIMESTAMP_WITHOUT_TIME_ZONE ->
          sink.writeDateTime(1000 * epochSecond + milli, nanoOfMilli, precision);
      default -> sink.writeInstant(1000 * epochSecond + milli, nanoOfMilli, precision);
    }
  }
}
