package io.github.flinkgrok.parse.write;

import static io.github.flinkgrok.event.Messages.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.parse.convert.ColumnSink;
import io.github.flinkgrok.parse.convert.Conversion;
import io.github.flinkgrok.parse.extract.Fault;
import io.github.flinkgrok.parse.plan.Column;
import java.util.function.Consumer;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** Writes a column's values from their texts, which a subclass finds. */
abstract sealed class ValueWriter implements ColumnWriter permits CaptureWriter, TableWriter {
  final Column.Value column;
  final Conversion conversion;
  final boolean isText;
  final boolean takesAnyText;

  private final byte @Nullable [] defaultValue;

  private final boolean trims;
  private final boolean keepsEmpty;

  private final Consumer<Fault> onWarning;

  /**
   * @param onWarning is told of each bad value that {@code on-error} turns into NULL
   */
  ValueWriter(Column.Value column, Conversion conversion, Consumer<Fault> onWarning) {
    this.onWarning = onWarning;
    this.column = column;
    this.conversion = conversion;
    String text = column.options().defaultValue();
    defaultValue = text == null ? null : text.getBytes(UTF_8);
    isText = column.scalarType().is(LogicalTypeFamily.CHARACTER_STRING);
    keepsEmpty = column.keepsEmpty();
    takesAnyText =
        keepsEmpty && LogicalTypeChecks.getLength(column.scalarType()) == VarCharType.MAX_LENGTH;
    trims = column.trims();
  }

  /** Empty text is a value only in a string column. */
  final boolean isValue(byte[] bytes, int start, int end) {
    return keepsEmpty || trimmedStart(bytes, start, end) < end;
  }

  /** Writes the text, or if it is no value, what stands for an absent one. */
  final @Nullable Fault writeValue(byte[] bytes, int start, int end, ColumnSink sink) {
    // Most columns are plain strings, and a call that could reach any conversion is slow.
    if (takesAnyText) {
      sink.writeString(bytes, start, end);
      return null;
    }
    int from = trimmedStart(bytes, start, end);
    int to = trimmedEnd(bytes, from, end);
    if (from == to && !keepsEmpty) {
      return writeAbsent(sink);
    }
    String wrong = conversion.write(bytes, from, to, sink);
    return wrong == null ? null : writeBad(bytes, from, to, wrong, sink);
  }

  /**
   * Returns the fault of a bad value, or writes what stands for an absent one if the column says
   * so.
   */
  final @Nullable Fault writeBad(byte[] bytes, int start, int end, String wrong, ColumnSink sink) {
    Fault fault = badValue(new String(bytes, start, end - start, UTF_8), wrong);
    if (!column.options().nullOnError()) {
      return fault;
    }
    onWarning.accept(fault);
    return writeAbsent(sink);
  }

  /** Whether the text is not empty, and begins and ends in ASCII that is no white space. */
  static boolean isTrimmed(byte[] bytes, int start, int end) {
    return start < end && bytes[start] > ' ' && bytes[end - 1] > ' ';
  }

  final boolean hasDefault() {
    return defaultValue != null;
  }

  /** Writes the default, which planning has found to be a value, or else the column's NULL. */
  final @Nullable Fault writeAbsent(ColumnSink sink) {
    return defaultValue == null
        ? ColumnWriter.writeNull(column, sink)
        : writeValue(defaultValue, 0, defaultValue.length, sink);
  }

  private int trimmedStart(byte[] bytes, int start, int end) {
    int at = start;
    while (trims && at < end && isSpace(bytes[at])) {
      at++;
    }
    return at;
  }

  private int trimmedEnd(byte[] bytes, int start, int end) {
    int at = end;
    while (trims && at > start && isSpace(bytes[at - 1])) {
      at--;
    }
    return at;
  }

  private static boolean isSpace(byte b) {
    return b == ' ' || (b >= '\t' && b <= '\r');
  }

  private Fault badValue(String text, String wrong) {
    return new Fault(
        Reason.BAD_VALUE,
        "column "
            + quote(column.path())
            + " ("
            + column.scalarType().asSummaryString()
            + ") cannot take "
            + quote(text)
            + ": "
            + wrong,
        column.path());
  }
}
