package io.github.flinkgrok.parse;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Reason;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** Writes a scalar or an ARRAY from the text of its fields. */
final class ValueWriter implements ColumnWriter {
  private final Column.Value column;
  private final TextCursor text;
  private final Conversion conversion;
  private final @Nullable ArrayType arrayType;
  private final @Nullable ByteText defaultValue;
  private final boolean isText;
  private final boolean takesAnyText;
  private final boolean trims;
  private final boolean keepsEmpty;

  ValueWriter(Column.Value column, TextCursor text, Conversion conversion) {
    this.column = column;
    this.text = text;
    this.conversion = conversion;
    arrayType = column.type() instanceof ArrayType array ? array : null;
    defaultValue = ByteText.ofNullable(column.options().defaultValue());
    isText = column.scalarType().is(LogicalTypeFamily.CHARACTER_STRING);
    keepsEmpty = isText && column.options().check() == null;
    takesAnyText =
        keepsEmpty && LogicalTypeChecks.getLength(column.scalarType()) == VarCharType.MAX_LENGTH;
    trims = !keepsEmpty && !column.scalarType().is(LogicalTypeFamily.BINARY_STRING);
  }

  @Override
  public @Nullable Fault write(Event event, ColumnSink sink) {
    if (arrayType != null) {
      return writeArray(arrayType, sink);
    }
    return (text.first(isText) && isValue()) || moveToDefault()
        ? convert(sink)
        : ColumnWriter.writeNull(column, sink);
  }

  private @Nullable Fault writeArray(ArrayType type, ColumnSink sink) {
    int size = text.rewind();
    if (size == 0) {
      return writeArrayWithoutValues(type, sink);
    }
    sink.beginArray(type, size);
    Fault fault = null;
    for (int i = 0; i < size && fault == null; i++) {
      if ((text.next() && isValue()) || moveToDefault()) {
        fault = convert(sink);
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
    if (!json && !moveToDefault()) {
      return ColumnWriter.writeNull(column, sink);
    }
    boolean empty = json && text.bytes[text.start] == '[';
    sink.beginArray(type, empty ? 0 : 1);
    Fault fault = empty ? null : convert(sink);
    sink.endArray();
    return fault;
  }

  @Override
  public boolean isNull() {
    return defaultValue == null
        && !(arrayType != null && text.rewind() > 0)
        && !(text.first(isText) && isValue());
  }

  /** Returns null, or why the column's default is no value of its type. */
  @Nullable String faultOfDefault() {
    if (defaultValue == null) {
      return null;
    }
    return moveToDefault()
        ? conversion.write(text.bytes, text.start, text.end, DiscardingSink.INSTANCE)
        : "it is empty";
  }

  private boolean moveToDefault() {
    if (defaultValue == null) {
      return false;
    }
    text.set(defaultValue.bytes(), 0, defaultValue.bytes().length);
    return isValue();
  }

  /** Readies the text for its conversion. Empty text is a value only in a string column. */
  private boolean isValue() {
    if (trims) {
      text.trim();
    }
    return keepsEmpty || text.start < text.end;
  }

  private @Nullable Fault convert(ColumnSink sink) {
    // Most columns are plain strings, and a call that could reach any conversion is slow.
    if (takesAnyText) {
      sink.writeString(text.bytes, text.start, text.end);
      return null;
    }
    String wrong = conversion.write(text.bytes, text.start, text.end, sink);
    return wrong == null ? null : badValue(wrong);
  }

  private Fault badValue(String wrong) {
    return new Fault(
        Reason.BAD_VALUE,
        "column "
            + quote(column.path())
            + " ("
            + column.scalarType().asSummaryString()
            + ") cannot take "
            + quote(text.text())
            + ": "
            + wrong);
  }
}
