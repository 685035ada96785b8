package io.github.flinkgrok.parse.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.util.Locale;
import org.apache.flink.table.types.logical.DayTimeIntervalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.YearMonthIntervalType;
import org.jspecify.annotations.Nullable;

/** A length of time into an INTERVAL, which Flink holds as months or as milliseconds. */
final class IntervalConversion implements Conversion {
  private final boolean months;

  /** The unit of a bare number: "second" for INTERVAL SECOND. "day_to_hour" is no unit. */
  private final String bareUnit;

  IntervalConversion(LogicalType type) {
    months = type instanceof YearMonthIntervalType;
    Enum<?> resolution =
        type instanceof YearMonthIntervalType yearMonth
            ? yearMonth.getResolution()
            : ((DayTimeIntervalType) type).getResolution();
    bareUnit = resolution.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public @Nullable String write(byte[] bytes, int start, int end, ColumnSink sink) {
    String text = new String(bytes, start, end - start, UTF_8);
    BigDecimal value = (months ? IntervalText.MONTHS : IntervalText.MILLIS).read(text, bareUnit);
    if (value == null) {
      return months
          ? "it is not a number of months such as 1-2, P1Y2M or 1 year 2 months"
          : "it is not a duration such as 01:30:00, PT1H30M or 1h30m";
    }
    try {
      if (months) {
        sink.writeMonths(value.intValueExact());
      } else {
        sink.writeDuration(value.toBigInteger().longValueExact());
      }
      return null;
    } catch (ArithmeticException e) {
      return months ? "it is too large, or no whole number of months" : "it is too large";
    }
  }
}
