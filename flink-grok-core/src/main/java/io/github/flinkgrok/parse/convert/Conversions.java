package io.github.flinkgrok.parse.convert;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.parse.Check;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** Chooses the conversion of each column. */
@Internal
public final class Conversions {
  private Conversions() {}

  public static Conversion of(
      String column,
      LogicalType type,
      List<String> formats,
      @Nullable Check check,
      TimeContext times,
      NumberMarks marks) {
    Conversion conversion =
        TimeConversion.handles(type)
            ? new TimeConversion(column, type, formats, times)
            : ofPlain(type);

    Conversion checked = check == null ? conversion : Checks.before(check, conversion);
    return type.is(LogicalTypeFamily.NUMERIC) && !marks.equals(NumberMarks.PLAIN)
        ? new MarkedNumbers(marks, checked)
        : checked;
  }

  /** The conversion into a type that is not a time, and so needs no settings. */
  public static Conversion ofPlain(LogicalType type) {
    return switch (type.getTypeRoot()) {
      case CHAR, VARCHAR -> new TextConversion(LogicalTypeChecks.getLength(type), false);
      case BINARY, VARBINARY -> new TextConversion(LogicalTypeChecks.getLength(type), true);
      case BOOLEAN -> new BooleanConversion();
      case TINYINT, SMALLINT, INTEGER, BIGINT -> new IntegerConversion(type.getTypeRoot());
      case FLOAT, DOUBLE -> new FloatingConversion(type.is(LogicalTypeRoot.FLOAT));
      case DECIMAL -> new DecimalConversion((DecimalType) type);
      case INTERVAL_DAY_TIME, INTERVAL_YEAR_MONTH -> new IntervalConversion(type);
      default ->
          throw new SpecException(
              "Text cannot be converted to this type. A column may be a string, BYTES, BOOLEAN, a"
                  + " number, DATE, TIME, TIMESTAMP, TIMESTAMP_LTZ, an INTERVAL, an ARRAY of one of"
                  + " those, or a ROW of such columns. Only _fields may be a MAP.");
    };
  }

  public static boolean takesAnyText(LogicalType type) {
    return type.isAnyOf(LogicalTypeFamily.CHARACTER_STRING, LogicalTypeFamily.BINARY_STRING)
        && LogicalTypeChecks.getLength(type) == Integer.MAX_VALUE;
  }
}
