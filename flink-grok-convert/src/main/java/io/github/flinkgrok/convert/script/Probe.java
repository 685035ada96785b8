package io.github.flinkgrok.convert.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.ColumnList;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.parse.Parser;
import io.github.flinkgrok.parse.plan.Binding;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.row.RowDataSink;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.data.RowData;

/** Converts texts to one type, exactly as a column of that type would. */
public final class Probe {
  private final Parser parser;
  private final RowDataSink sink;
  private final Event event = new Event();

  /**
   * @param settings the column's options, by their last words, such as {@code format}
   */
  public Probe(String type, Map<String, String> settings) {
    Map<String, String> options = new HashMap<>(Map.of("grok.fields.v.source", "_raw"));
    settings.forEach((key, value) -> options.put("grok.fields.v." + key, value));
    Plan plan =
        ResolvedSpec.fromOptions(options, BreakerType.NONE)
            .bind(Binding.declared(ColumnList.parse("v " + type)));
    parser = new Parser(plan);
    sink = new RowDataSink(plan.rowType());
  }

  /** A row of one value; empty if the text is a reject. */
  public Optional<RowData> read(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    event.set(bytes, 0, bytes.length, 1, 0);
    return parser.parse(event, sink) == null ? Optional.of(sink.row()) : Optional.empty();
  }
}
