package io.github.flinkgrok.cli.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.flink.table.api.config.TableConfigOptions.DISPLAY_MAX_COLUMN_WIDTH;

import io.github.flinkgrok.cli.output.JsonLines;
import io.github.flinkgrok.cli.output.ResultStream;
import io.github.flinkgrok.cli.output.TerminalStream;
import io.github.flinkgrok.event.Messages;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.streaming.api.transformations.WithBoundedness;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ResultKind;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.api.internal.DQLCachedPlan;
import org.apache.flink.table.api.internal.TableResultImpl;
import org.apache.flink.table.api.internal.TableResultInternal;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.utils.print.PrintStyle;
import org.apache.flink.table.utils.print.RowDataToStringConverter;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;

/** Prints results as tables or as JSON Lines. */
public final class ResultPrinter {
  /** The table of a result that never ends cannot be measured, so text gets this much at most. */
  private static final int ENDLESS_COLUMN_WIDTH = 60;

  private final ResultStream out;
  private final boolean json;

  public ResultPrinter(ResultStream out, boolean json) {
    this.out = out;
    this.json = json;
  }

  /** A result that ends is printed in its final state, any other change by change. */
  void printQuery(TableResultInternal result, boolean streaming, TableConfig config)
      throws Exception {
    boolean endless = isEndless(result);
    // Closing cancels the job, should printing fail.
    try (CloseableIterator<RowData> changes = result.collectInternal()) {
      Iterator<RowData> rows =
          streaming && !endless ? FinalRows.of(changes, rowType(result)) : changes;
      print(result, rows, endless, config);
    }
  }

  /** What SHOW, DESCRIBE and EXPLAIN say. */
  void printAnswer(TableResultInternal result, TableConfig config) {
    if (!json && result.getResolvedSchema().getColumnNames().equals(List.of("result"))) {
      TerminalStream text = new TerminalStream(out);
      result.collect().forEachRemaining(row -> text.println(row.getField(0)));
    } else {
      print(result, result.collectInternal(), false, config);
    }
  }

  void printSettings(Map<String, String> settings, TableConfig config) {
    printAnswer(
        TableResultImpl.builder()
            .resultKind(ResultKind.SUCCESS_WITH_CONTENT)
            .schema(
                ResolvedSchema.of(
                    Column.physical("key", DataTypes.STRING()),
                    Column.physical("value", DataTypes.STRING())))
            .data(settings.entrySet().stream().map(e -> Row.of(e.getKey(), e.getValue())).toList())
            .build(),
        config);
  }

  private void print(
      TableResultInternal result, Iterator<RowData> rows, boolean endless, TableConfig config) {
    if (json) {
      printJson(rowType(result), rows, endless);
      return;
    }
    ResolvedSchema schema = result.getResolvedSchema();
    ResolvedSchema shown =
        ResolvedSchema.physical(
            schema.getColumnNames().stream().map(Messages::printable).toList(),
            schema.getColumnDataTypes());
    RowDataToStringConverter texts = result.getRowDataToStringConverter();
    RowDataToStringConverter cells =
        row -> Arrays.stream(texts.convert(row)).map(Messages::printable).toArray(String[]::new);
    int width = config.get(DISPLAY_MAX_COLUMN_WIDTH);
    PrintStyle style =
        endless
            ? PrintStyle.tableauWithTypeInferredColumnWidths(
                shown, cells, Math.min(width, ENDLESS_COLUMN_WIDTH), false, true)
            : PrintStyle.tableauWithDataInferredColumnWidths(shown, cells, width, false, false);
    style.print(rows, new PrintWriter(out, false, UTF_8));
  }

  private void printJson(RowType type, Iterator<RowData> rows, boolean endless) {
    JsonLines lines = new JsonLines(out, type);
    try {
      while (rows.hasNext()) {
        lines.write(rows.next());
        if (endless) {
          lines.flush();
        }
      }
    } finally {
      lines.flush();
    }
  }

  private static RowType rowType(TableResultInternal result) {
    return (RowType) result.getResolvedSchema().toSourceRowDataType().getLogicalType();
  }

  private static boolean isEndless(TableResultInternal result) {
    DQLCachedPlan plan = (DQLCachedPlan) Objects.requireNonNull(result.getCachedPlan());
    return plan.getTransformations().stream()
        .flatMap(sink -> sink.getTransitivePredecessors().stream())
        .anyMatch(
            step ->
                step instanceof WithBoundedness source
                    && source.getBoundedness() != Boundedness.BOUNDED);
  }
}
