package io.github.flinkgrok.datastream.parsing;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.datastream.BytesSelector;
import io.github.flinkgrok.datastream.TextSelector;
import io.github.flinkgrok.datastream.Utf8Text;
import io.github.flinkgrok.datastream.types.JavaType;
import io.github.flinkgrok.datastream.types.JavaTypes;
import io.github.flinkgrok.datastream.types.ObjectSink;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.parse.plan.Binding;
import io.github.flinkgrok.parse.plan.ColumnOptions;
import io.github.flinkgrok.parse.plan.ParseSpec;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.row.RejectCounter;
import io.github.flinkgrok.row.RowPipeline;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.eventtime.SerializableTimestampAssigner;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** Gives a line the {@code _time} that it would have as an event of its own. */
@Internal
public final class LineTimes<T> implements SerializableTimestampAssigner<T>, RowPipeline.Receiver {
  private static final long serialVersionUID = 1L;
  private static final String TIME = "_time";

  /** The start of 1970 never advances a watermark. */
  private static final long NO_TIME = 0;

  private record Tools(Breaker breaker, RowPipeline pipeline, ObjectSink sink) {}

  private final BytesSelector<T> bytes;
  private final BreakerSpec breaker;
  private final Plan plan;
  private transient @Nullable Tools tools;
  private transient long time;

  public LineTimes(TextSelector<T> text, ResolvedSpec spec) {
    breaker = spec.breaker();
    bytes = Utf8Text.of(text, breaker);
    ParseSpec all = spec.parsingAfter(breaker);
    Map<String, ColumnOptions> columns = new HashMap<>(all.columns());
    columns.keySet().retainAll(Set.of(TIME));
    plan =
        all.withColumns(columns)
            .bind(
                Binding.declared(
                    new RowType(
                        List.of(new RowType.RowField(TIME, new LocalZonedTimestampType(3))))));
  }

  @Override
  public long extractTimestamp(T record, long recordTimestamp) {
    time = NO_TIME;
    byte[] line = bytes.bytes(record);
    if (line != null) {
      tools().pipeline.recordTime(recordTimestamp);
      tools().breaker.cutWhole(line, 0, line.length, tools().pipeline);
    }
    return time;
  }

  @Override
  public void row(Event event) {
    if (time == NO_TIME && tools().sink.values()[0] instanceof Instant found) {

      time = found.toEpochMilli();
    }
  }

  private Tools tools() {
    if (tools == null) {
      JavaType.Struct row = (JavaType.Struct) JavaTypes.of(plan.rowType()).orElseThrow();
      ObjectSink sink = new ObjectSink(row);
      // Rejects are not counted here: the line is parsed again as part of its event.
      RowPipeline pipeline = new RowPipeline(plan, RejectCounter.Scope.TRIAL, sink, this);
      tools = new Tools(breaker.forFields(plan.wantedFields()).newBreaker(""), pipeline, sink);
    }
    return tools;
  }
}
