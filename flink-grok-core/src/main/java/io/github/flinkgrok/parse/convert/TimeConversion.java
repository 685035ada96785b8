package io.github.flinkgrok.parse.convert;

import io.github.flinkgrok.time.TimeFormat;
import io.github.flinkgrok.time.TimeParser;
import io.github.flinkgrok.time.TimeParser.Target;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/** Text into DATE, TIME, TIMESTAMP or TIMESTAMP_LTZ. */
@Internal
public final class TimeConversion implements Conversion {
  private static final Map<LogicalTypeRoot, Target> TARGETS =
      Map.of(
          LogicalTypeRoot.DATE, Target.DATE,
          LogicalTypeRoot.TIME_WITHOUT_TIME_ZONE, Target.TIME,
          LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE, Target.DATE_TIME,
          LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE, Target.INSTANT);

  private final Target target;
  private final TimeParser parser;
  private final TimeValues values;

  TimeConversion(String column, LogicalType type, List<String> formats, TimeContext times) {
    target = Objects.requireNonNull(TARGETS.get(type.getTypeRoot()));
    TimeFormat format = times.format(formats);
    format.checkFills(target);
    parser = times.share(column, format.newParser());
    values = new TimeValues(type);
  }

  public static boolean handles(LogicalType type) {
    return TARGETS.containsKey(type.getTypeRoot());
  }

  @Override
  public @Nullable String write(byte[] bytes, int start, int end, ColumnSink sink) {
    if (!parser.parse(bytes, start, end, target)) {
      return parser.failure();
    }
    parser.accept();
    values.write(parser.epochSecond(), parser.nano(), sink);
    return null;
  }
}
