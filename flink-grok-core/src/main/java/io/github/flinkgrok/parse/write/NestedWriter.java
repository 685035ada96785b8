package io.github.flinkgrok.parse.write;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.parse.convert.ColumnSink;
import io.github.flinkgrok.parse.extract.Fault;
import io.github.flinkgrok.parse.plan.Column;
import org.jspecify.annotations.Nullable;

/** Writes a ROW column, which is NULL when all its fields are. */
final class NestedWriter implements ColumnWriter {
  private final Column.Nested column;
  private final ColumnWriter[] fields;
  private final boolean hasRequiredField;

  NestedWriter(Column.Nested column, ColumnWriter[] fields) {
    this.column = column;
    this.fields = fields;
    hasRequiredField = hasRequiredField(column);
  }

  private static boolean hasRequiredField(Column.Nested row) {
    return row.fields().stream()
        .anyMatch(
            field ->
                field.required()
                    || (field instanceof Column.Nested inner && hasRequiredField(inner)));
  }

  @Override
  public @Nullable Fault write(Event event, ColumnSink sink) {
    if (!hasRequiredField && isNull()) {
      return ColumnWriter.writeNull(column, sink);
    }
    sink.beginRow(column.type());
    Fault fault = ColumnWriter.writeAll(fields, event, sink);
    sink.endRow();
    return fault;
  }

  @Override
  public boolean isNull() {
    for (ColumnWriter field : fields) {
      if (!field.isNull()) {
        return false;
      }
    }
    return true;
  }
}
