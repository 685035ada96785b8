package io.github.flinkgrok.parse.write;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.convert.ByteText;
import io.github.flinkgrok.parse.convert.ColumnSink;
import io.github.flinkgrok.parse.convert.Conversions;
import io.github.flinkgrok.parse.convert.DiscardingSink;
import io.github.flinkgrok.parse.convert.TimeValues;
import io.github.flinkgrok.parse.plan.Column;
import io.github.flinkgrok.parse.plan.ReservedColumn;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** The row of a received reject. It has the last good row's time, so as to be in its window. */
@Internal
public final class RejectRow {

  private final List<Column> columns;
  private final RowTimeValues rowTime;

  /** The writers of the columns that have {@code keep-on-reject}, by path. */
  private final Map<String, TableWriter> kept;

  RejectRow(List<Column> columns, RowTimeValues rowTime, Map<String, TableWriter> kept) {
    this.columns = columns;
    this.rowTime = rowTime;
    this.kept = kept;
  }

  /**
   * Writes the reject's row.
   *
   * @param event the event whose fields are in the field table
   */
  public void write(Reject reject, Event event, ColumnSink sink) {
    sink.startRow();
    write(columns, reject, event, sink);
  }

  private void write(List<Column> level, Reject reject, Event event, ColumnSink sink) {
    for (Column column : level) {
      ReservedColumn kind = column instanceof Column.BuiltIn builtIn ? builtIn.kind() : null;
      if (kind == ReservedColumn.UNMATCHED_ROWS) {
        new ByteText(reject.text()).writeTo(sink);
      } else if (kind == ReservedColumn.ERROR) {
        new ByteText(reject.error()).writeTo(sink);
      } else if (kind == ReservedColumn.OFFSET && reject.place().offset() != Place.UNKNOWN) {
        sink.writeLong(reject.place().offset());
      } else if (!column.rowTime() && !hasKeptValue(column, event)) {
        sink.writeNull();
      } else if (column instanceof Column.Nested row) {
        sink.beginRow(row.type());
        write(row.fields(), reject, event, sink);
        sink.endRow();
      } else if (!column.rowTime()) {
        var unused = Objects.requireNonNull(kept.get(column.path())).write(event, sink);
      } else if (!rowTime.writeLast(column, sink)) {
        writeEpoch(column.type(), rowTime.epochText(column), sink);
      }
    }
  }

  private boolean hasKeptValue(Column column, Event event) {
    return !kept.isEmpty()
        && column
            .values()
            .map(each -> kept.get(each.path()))
            .anyMatch(
                writer ->
                    writer != null
                        && !writer.isAbsent()
                        && writer.write(event, DiscardingSink.INSTANCE) == null);
  }

  /** Flink fails on a NULL row time, and the start of 1970 never advances a watermark. */
  private static void writeEpoch(LogicalType type, @Nullable String text, ColumnSink sink) {
    if (text != null) {
      new ByteText(text).writeTo(sink);
      return;
    }
    switch (type.getTypeRoot()) {
      case DATE,
          TIME_WITHOUT_TIME_ZONE,
          TIMESTAMP_WITHOUT_TIME_ZONE,
          TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          new TimeValues(type).write(0, 0, sink);

      case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, FLOAT, DOUBLE, DECIMAL ->
          Conversions.ofPlain(type).write(new byte[] {'0'}, 0, 1, sink);
      case INTERVAL_DAY_TIME -> sink.writeDuration(0);
      case INTERVAL_YEAR_MONTH -> sink.writeMonths(0);
      default -> sink.writeNull();
    }
  }
}
