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

/** Reads whole CSV rows: the first names the fields, and each later one is an event. */
final class CsvRows {
  private static final int SHOWN = 128;

  private final Emitter emitter;
  private final BreakerSettings.Csv cut;
  private final Bytes headerRow = new Bytes();
  private final CsvCells splitter;
  private final Fields cells;
  private List<String> header = List.of();

  CsvRows(Emitter emitter, BreakerSettings.Csv cut) {
    this.emitter = emitter;
    this.cut = cut;
    this.splitter = new CsvCells(cut.quote(), cut.escape());
    this.cells = splitter.cells();
  }

  /** Whether no row has named the fields, or failed to. */
  boolean awaitsHeader() {
    return names().isEmpty() && headerRow.isEmpty();
  }

  void title(TextSpan line) {
    emitter.malformed(line, "a title above the header");
  }

  private List<String> names() {
    return cut.columnNames().isEmpty() ? header : cut.columnNames();
  }

  void row(TextSpan row, char delimiter) {
    Event event = emitter.open(row);
    if (event == null) {
      skipUnreadableRow();
      return;
    }
    if (names().isEmpty() && !headerRow.isEmpty()) {
      emitter.malformed(row, "the header row could not be read; see the first reject");
      return;
    }
    String fault = splitter.split(event.bytes(), event.start(), event.end(), delimiter);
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
      header(row, event, filled);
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

  private void header(TextSpan row, Event event, int filled) {
    if (filled == 1 && cells.size() > 1) {
      title(row);
      return;
    }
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
  }
}
