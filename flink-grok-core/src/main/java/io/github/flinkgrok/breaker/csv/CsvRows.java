package io.github.flinkgrok.breaker.csv;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.breaker.settings.BreakerSettings;
import io.github.flinkgrok.breaker.text.Emitter;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.event.NumberedNames;
import io.github.flinkgrok.regex.text.Scan;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads whole CSV rows: the first names the fields, and each later one is an event. */
final class CsvRows {
  private static final int SHOWN = 128;

  private final Emitter emitter;
  private final BreakerSettings.Csv settings;
  private final Bytes headerRow = new Bytes();
  private final CsvCells splitter;
  private final Fields cells;
  private List<String> header = List.of();

  /** What {@link #headerRow} says about the rows; null until it is needed. */
  private @Nullable HeaderStyle style;

  /**
   * @param spaced whether a space follows each delimiter, and so belongs to it
   * @param mayBeTitle whether only its first cell is filled, with no declared column's name
   */
  private record HeaderStyle(boolean spaced, boolean mayBeTitle) {
    static final HeaderStyle PLAIN = new HeaderStyle(false, false);
  }

  CsvRows(Emitter emitter, BreakerSettings.Csv settings) {
    this.emitter = emitter;
    this.settings = settings;
    this.splitter = new CsvCells(settings.quote(), settings.escape());
    this.cells = splitter.cells();
  }

  /** Whether no row has named the fields, or failed to. */
  boolean awaitsHeader() {
    return names().isEmpty() && headerRow.isEmpty();
  }

  private List<String> names() {
    return settings.columnNames().isEmpty() ? header : settings.columnNames();
  }

  /**
   * @param delimiterKnown whether an option or the file has named the delimiter
   */
  void row(TextSpan row, char delimiter, boolean delimiterKnown) {
    Event event = emitter.open(row);
    if (event == null) {
      skipUnreadableRow();
      return;
    }
    if (names().isEmpty() && !headerRow.isEmpty()) {
      emitter.malformed(row, "the header row could not be read; see the first reject");
      return;
    }
    HeaderStyle style = style(delimiter);
    String fault =
        splitter.split(event.bytes(), event.start(), event.end(), delimiter, style.spaced);
    if (style.mayBeTitle && !delimiterKnown && rejectsAsDoubtful(row, delimiter)) {
      return;
    }
    if (fault != null) {
      emitter.malformed(row, fault);
      skipUnreadableRow();
      return;
    }
    List<String> names = names();
    int filled = cellsUpToLastFilled();
    if (filled == 0 && cells.size() > 1) {
      return; // A spreadsheet writes a blank row as delimiters.
    }
    if (names.isEmpty()) {
      header(event);
    } else if (cells.size() != names.size()) {
      emitter.malformed(
          row,
          "the row has %s values, but the header %s names %s"
              .formatted(cells.size(), quote(headerStart(delimiter)), names.size()));
    } else if (!repeatsHeader(event)) {
      for (int i = 0; i < cells.size(); i++) {
        event.fields().add(names.get(i), cells.bytes(i), cells.start(i), cells.end(i));
      }
      event.setHeader(names);
      emitter.send(event);
    }
  }

  /** If that was the header, the next row must not be taken for it: its values are no names. */
  void skipUnreadableRow() {
    if (awaitsHeader()) {
      headerRow.add('?');
    }
  }

  /** Under what may be a title, a row of several values may be the real header, or data. */
  private boolean rejectsAsDoubtful(TextSpan row, char delimiter) {
    char found = CsvDelimiters.commonest(row, settings.quote());
    if (found == CsvDelimiters.NONE || (found == delimiter && cellsUpToLastFilled() <= 1)) {
      return false;
    }
    String other = quote(String.valueOf(found));
    emitter.malformed(
        row,
        ("the first row has the one name %s, but this row holds %s; declare the columns, or set"
                + " 'grok.breaker.delimiter': to %2$s if the first row is a title, else to a"
                + " character that the values never hold")
            .formatted(quote(header.get(0)), other));
    return true;
  }

  private HeaderStyle style(char delimiter) {
    if (header.isEmpty() || !settings.columnNames().isEmpty()) {
      return HeaderStyle.PLAIN;
    }
    if (style == null) {
      splitter.split(headerRow.array(), 0, headerRow.length(), delimiter);
      int filled = cellsUpToLastFilled();
      style =
          new HeaderStyle(
              filled > 1 && splitter.hadSpaceAfterEachDelimiter(),
              filled <= 1 && !emitter.wantedFields().declares(header.get(0)));
    }
    return style;
  }

  private void header(Event event) {
    headerRow.add(event.bytes(), event.start(), event.end());
    header =
        NumberedNames.distinct(
            IntStream.range(0, cells.size())
                .mapToObj(i -> cells.text(i).isBlank() ? "field_" + i : cells.text(i).strip())
                .toList());
  }

  /** Enough for a message, so that a reject's cost does not grow with the header. */
  private String headerStart(char delimiter) {
    return names().stream()
        .limit(SHOWN)
        .map(name -> name.substring(0, Math.min(name.length(), SHOWN)))
        .collect(Collectors.joining(String.valueOf(delimiter)));
  }

  /** Files that were put end to end repeat their header. One column proves nothing. */
  private boolean repeatsHeader(Event row) {
    return cells.size() > 1
        && Arrays.equals(
            row.bytes(), row.start(), row.end(), headerRow.array(), 0, headerRow.length());
  }

  private int cellsUpToLastFilled() {
    int count = cells.size();
    while (count > 0 && isBlank(count - 1)) {
      count--;
    }
    return count;
  }

  private boolean isBlank(int cell) {
    return Scan.nonBlank(cells.bytes(cell), cells.start(cell), cells.end(cell)) == cells.end(cell);
  }

  void state(StageState state) {
    header = state.texts(header);
    state.bytes(headerRow);
    style = null;
  }
}
