package io.github.flinkgrok.parse.write;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.parse.convert.ColumnSink;
import io.github.flinkgrok.parse.convert.Conversion;
import io.github.flinkgrok.parse.extract.Fault;
import io.github.flinkgrok.parse.extract.FieldTable;
import io.github.flinkgrok.parse.extract.TextCursor;
import io.github.flinkgrok.parse.plan.Column;
import java.util.function.Consumer;
import org.apache.flink.table.types.logical.ArrayType;
import org.jspecify.annotations.Nullable;

/** Writes a scalar or an ARRAY from fields of the {@link FieldTable}. */
final class TableWriter extends ValueWriter {
  private final TextCursor text;
  private final @Nullable ArrayType arrayType;

  TableWriter(
      Column.Value column, Conversion conversion, TextCursor text, Consumer<Fault> onWarning) {
    super(column, conversion, onWarning);
    this.text = text;
    arrayType = column.type() instanceof ArrayType array ? array : null;
  }

  @Override
  public @Nullable Fault write(Event event, ColumnSink sink) {
    if (arrayType != null) {
      return writeArray(arrayType, sink);
    }
    return text.first(isText) ? writeValue(sink) : writeAbsent(sink);
  }

  private @Nullable Fault writeArray(ArrayType type, ColumnSink sink) {
    int size = text.rewind();
    if (size == 0) {
      return writeArrayWithoutValues(type, sink);
    }
    sink.beginArray(type, size);
    Fault fault = null;
    for (int i = 0; i < size && fault == null; i++) {
      if (text.next() && isValue()) {
        fault = writeValue(sink);
      } else if (hasDefault()) {
        fault = writeAbsent(sink);
      } else if (type.getElementType().isNullable()) {
        sink.writeNull();
      } else {
        fault = Fault.missing(column);
      }
    }
    sink.endArray();
    return fault;
  }

  /** A JSON array may be empty. A JSON object, or the default, is an array of one. */
  private @Nullable Fault writeArrayWithoutValues(ArrayType type, ColumnSink sink) {
    boolean json = text.first(true);
    if (!json && !hasDefault()) {
      return writeAbsent(sink);
    }
    boolean empty = json && text.bytes[text.start] == '[';
    sink.beginArray(type, empty ? 0 : 1);
    Fault fault = empty ? null : json ? writeValue(sink) : writeAbsent(sink);
    sink.endArray();
    return fault;
  }

  @Override
  public boolean isNull() {
    return !hasDefault() && isAbsent();
  }

  /** Whether the event has no value for the column, whatever its default. */
  boolean isAbsent() {
    return !(arrayType != null && text.rewind() > 0) && !(text.first(isText) && isValue());
  }

  private boolean isValue() {
    return isValue(text.bytes, text.start, text.end);
  }

  private @Nullable Fault writeValue(ColumnSink sink) {
    String problem = text.problem;
    return problem == null
        ? writeValue(text.bytes, text.start, text.end, sink)
        : writeBad(text.bytes, text.start, text.end, problem, sink);
  }
}
