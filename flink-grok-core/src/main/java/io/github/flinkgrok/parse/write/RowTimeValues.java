package io.github.flinkgrok.parse.write;

import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.parse.convert.ColumnSink;
import io.github.flinkgrok.parse.extract.Fault;
import io.github.flinkgrok.parse.plan.Column;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.parse.plan.RowTimeSources;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Predicate;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * The values of the columns that a watermark depends on: the current event's, to check that it has
 * a row time, and the last good row's, to date the rows of rejects.
 */
@Internal
public final class RowTimeValues {
  private record Cell(Column column, ScalarValue current, ScalarValue last) {}

  private final RowTimeSources sources;
  private final Cell[] cells;
  private final boolean hasAlternatives;
  private final Predicate<String> isSet = this::isSet;

  /** Identifies the columns, since a job may be restored with another watermark. */
  private final int layout;

  /** The last good row, if {@link #restore} gave it and the cells do not hold it yet. */
  private byte @Nullable [] restored;

  private boolean hasLast;

  public RowTimeValues(Plan plan) {
    sources = plan.inputs.rowTime();
    hasAlternatives = sources.expression().hasAlternatives();
    cells =
        RowTimeSources.leaves(plan.columns)
            .filter(column -> column.rowTime() && column.type().getChildren().isEmpty())
            .filter(column -> hasAlternatives || plan.rejectsReceived())
            .map(each -> new Cell(each, new ScalarValue(each.type()), new ScalarValue(each.type())))
            .toArray(Cell[]::new);
    layout =
        Arrays.stream(cells)
            .map(cell -> cell.column.path() + " " + cell.column.type().asSummaryString())
            .toList()
            .hashCode();
  }

  /** A writer that also keeps the column's value, if it is one of these. */
  public ColumnWriter recording(Column column, ColumnWriter writer) {
    Cell cell = cell(column.path());
    return cell == null || !column.rowTime() ? writer : new Recording(writer, cell.current);
  }

  public void startEvent() {
    for (Cell cell : cells) {
      cell.current.startRow();
    }
  }

  /** Checks the row just written, where no single column is required, as in COALESCE(a, b). */
  public @Nullable Fault check() {
    if (!hasAlternatives || sources.expression().hasValue(isSet)) {
      return null;
    }
    String empty =
        Arrays.stream(cells)
            .filter(cell -> cell.current.isNull())
            .map(cell -> Messages.quote(cell.column.path()))
            .collect(joining(", "));
    return new Fault(
        Reason.MISSING_REQUIRED,
        "columns %s have no value, and the watermark needs one".formatted(empty));
  }

  private boolean isSet(String path) {
    Cell cell = cell(path);
    return cell == null || !cell.current.isNull();
  }

  /** Makes the current event the last good row. */
  public void commit() {
    for (Cell cell : cells) {
      cell.last.copy(cell.current);
    }
    hasLast = true;
    restored = null;
  }

  /** Whether a reject's row would get 1970 for want of a good row before it. */
  public boolean lacksLastRow() {
    return !loadLast();
  }

  public boolean isRecorded() {
    return cells.length > 0;
  }

  /** Returns false, and writes nothing, if there has been no good row. */
  boolean writeLast(Column column, ColumnSink sink) {
    Cell cell = cell(column.path());
    if (cell == null || !loadLast()) {
      return false;
    }
    cell.last.writeTo(sink);
    return true;
  }

  @Nullable String epochText(Column column) {
    return sources.epochTexts().get(column.path());
  }

  /** The last good row, for a parser of the same table with any projection; null if none. */
  public byte @Nullable [] save() {
    if (!hasLast || cells.length == 0) {
      return restored;
    }
    int size = Integer.BYTES;
    for (Cell cell : cells) {
      size += cell.last.savedSize();
    }
    ByteBuffer out = ByteBuffer.allocate(size).putInt(layout);
    for (Cell cell : cells) {
      cell.last.save(out);
    }
    return out.array();
  }

  /** Takes what {@link #save} gave. It is only decoded if a reject needs it. */
  public void restore(byte @Nullable [] saved) {
    restored = saved;
    hasLast = false;
  }

  private boolean loadLast() {
    if (restored != null) {
      ByteBuffer in = ByteBuffer.wrap(restored);
      hasLast = in.getInt() == layout;
      for (int i = 0; hasLast && i < cells.length; i++) {
        cells[i].last.restore(in);
      }
      restored = null;
    }
    return hasLast;
  }

  private @Nullable Cell cell(String path) {
    for (Cell cell : cells) {
      if (cell.column.path().equals(path)) {
        return cell;
      }
    }
    return null;
  }

  private record Recording(ColumnWriter writer, ScalarValue value) implements ColumnWriter {
    @Override
    public @Nullable Fault write(Event event, ColumnSink sink) {
      Fault fault = writer.write(event, value);
      if (fault == null) {
        value.writeTo(sink);
      }
      return fault;
    }

    @Override
    public boolean isNull() {
      return writer.isNull();
    }

    @Override
    public ColumnWriter withFastPath() {
      return new Recording(writer.withFastPath(), value);
    }
  }
}
