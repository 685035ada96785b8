package io.github.flinkgrok.benchmarks.job;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.ColumnList;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.parse.Parser;
import io.github.flinkgrok.parse.plan.Binding;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.row.RowDataSink;
import java.util.Map;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.functions.TableFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.apache.flink.table.types.inference.TypeStrategies;
import org.apache.flink.table.types.utils.DataTypeUtils;
import org.jspecify.annotations.Nullable;

/**
 * Gives the first line's row for every line. It parses nothing else, so its job shows what Flink
 * spends around any table function with these columns.
 */
public final class FirstRowAgain extends TableFunction<RowData> {
  private static final long serialVersionUID = 1L;

  private final Plan plan =
      ResolvedSpec.fromOptions(Map.of("grok.pattern", "%{COMBINEDAPACHELOG}"), BreakerType.NONE)
          .bind(Binding.declared(ColumnList.parse(AccessLogJob.COLUMNS)));

  private transient @Nullable RowData row;

  @Override
  public TypeInference getTypeInference(DataTypeFactory types) {
    return TypeInference.newBuilder()
        .typedArguments(DataTypes.STRING().toInternal())
        .outputTypeStrategy(
            TypeStrategies.explicit(DataTypeUtils.toInternalDataType(plan.rowType())))
        .build();
  }

  public void eval(StringData line) {
    if (row == null) {
      byte[] bytes = line.toBytes();
      Event event = new Event();
      event.set(bytes, 0, bytes.length, 1, 0);
      RowDataSink sink = new RowDataSink(plan.rowType());
      new Parser(plan).parse(event, sink);
      row = sink.row();
    }
    collect(row);
  }
}
