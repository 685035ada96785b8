package io.github.flinkgrok.parse.write;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.parse.convert.ByteText;
import io.github.flinkgrok.parse.convert.ColumnSink;
import io.github.flinkgrok.parse.convert.Conversion;
import io.github.flinkgrok.parse.extract.Fault;
import io.github.flinkgrok.parse.extract.Field;
import io.github.flinkgrok.parse.extract.FieldTable;
import io.github.flinkgrok.parse.extract.TextCursor;
import io.github.flinkgrok.parse.plan.Column;
import java.util.function.Consumer;
import org.apache.flink.table.types.logical.ArrayType;
import org.jspecify.annotations.Nullable;

/** Writes a scalar or an ARRAY from fields of the {@link FieldTable}. */
final class TableWriter extends ValueWriter {
  private final FieldTable table;
  private final TextCursor text;
  private final @Nullable ArrayType arrayType;

  TableWriter(
      Column.Value column,
      Conversion conversion,
      FieldTable table,
      TextCursor text,
      Consumer<Fault> onWarning) {
    super(column, conversion, onWarning);
    this.table = table;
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

  @Override
  public ColumnWriter withFastPath() {
    Field field = text.onlyField();
    return field == null || arrayType != null
        ? this
        : new Scalar(
            this,
            table,
            field,
            isText,
            ByteText.ofNullable(column.nullIf()),
            takesAnyText ? null : conversion);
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

  /**
   * A JSON array, or a set in a Zeek log, may be empty. A JSON object, or the default, is an array
   * of one.
   */
  private @Nullable Fault writeArrayWithoutValues(ArrayType type, ColumnSink sink) {
    boolean json = text.first(true);
    if (!json && !hasDefault()) {
      return writeAbsent(sink);
    }
    boolean empty = json && (text.start == text.end || text.bytes[text.start] == '[');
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

  /**
   * Writes the usual value of one field, and leaves all else to the general writer. It is a record
   * because the JIT takes only a record's fields for constants.
   *
   * @param conversion null for a column that takes any text
   */
  private record Scalar(
      TableWriter general,
      FieldTable table,
      Field field,
      boolean isText,
      @Nullable ByteText nullIf,
      @Nullable Conversion conversion)
      implements ColumnWriter {
    @Override
    public @Nullable Fault write(Event event, ColumnSink sink) {
      int index = table.scalar(table.resolve(field), isText);
      FieldTable.Entry value = index == FieldTable.NONE ? null : table.entry(index);
      if (value == null || value.isNull(nullIf)) {
        return general.writeAbsent(sink);
      }
      if (conversion == null) {
        sink.writeString(value.bytes, value.start, value.end);
        return null;
      }
      return isTrimmed(value.bytes, value.start, value.end)
              && conversion.write(value.bytes, value.start, value.end, sink) == null
          ? null
          : general.write(event, sink);
    }
  }
}
