package io.github.flinkgrok.parse.write;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.parse.convert.ByteText;
import io.github.flinkgrok.parse.convert.ColumnSink;
import io.github.flinkgrok.parse.convert.DiscardingSink;
import io.github.flinkgrok.parse.extract.Fault;
import io.github.flinkgrok.parse.plan.Column;
import io.github.flinkgrok.parse.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.apache.flink.table.types.logical.ArrayType;
import org.jspecify.annotations.Nullable;

/**
 * Writes {@code _warnings}: the first bad value of each column that {@code on-error} made NULL. It
 * converts those columns itself, so that it depends neither on their order nor on the query.
 */
final class WarningsWriter implements ColumnWriter {
  private final Column column;
  private final List<ColumnWriter> writers;
  private final List<Fault> warnings = new ArrayList<>();
  private boolean columnHasWarned;

  WarningsWriter(
      Column column, Plan plan, BiFunction<Column.Value, Consumer<Fault>, ColumnWriter> newWriter) {
    this.column = column;
    writers =
        plan.columns.stream()
            .flatMap(Column::values)
            .filter(each -> each.options().nullOnError())
            .map(each -> newWriter.apply(each, this::warn))
            .toList();
  }

  @Override
  public @Nullable Fault write(Event event, ColumnSink sink) {
    warnings.clear();
    for (int i = 0; i < writers.size(); i++) {
      columnHasWarned = false;
      var unused = writers.get(i).write(event, DiscardingSink.INSTANCE);
    }
    if (warnings.isEmpty()) {
      return ColumnWriter.writeNull(column, sink);
    }
    sink.beginArray((ArrayType) column.type(), warnings.size());
    warnings.forEach(
        each -> new ByteText(each.reason().label() + ": " + each.detail()).writeTo(sink));
    sink.endArray();
    return null;
  }

  private void warn(Fault fault) {
    if (!columnHasWarned) {
      columnHasWarned = true;
      warnings.add(fault);
    }
  }
}
