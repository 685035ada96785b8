package io.github.flinkgrok.breaker.csv;

import static io.github.flinkgrok.event.Messages.quote;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.github.flinkgrok.breaker.settings.BreakerSettings;
import io.github.flinkgrok.breaker.text.Emitter;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.event.NumberedNames;
import io.github.flinkgrok.regex.text.Scan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads whole CSV rows: the first names the fields, and each later one is an event. */
final class CsvRows {
  private static final CsvFactory FACTORY = new CsvFactory();
  private static final int SHOWN = 128;

  private final Emitter emitter;
  private final BreakerSettings.Csv cut;
  private final Bytes headerRow = new Bytes();
  private final Fields cells = new Fields();
  private final Bytes unquoted = new Bytes();
  private List<String> header = List.of();
  private @Nullable CsvSchema schema;

  CsvRows(Emitter emitter, BreakerSettings.Csv cut) {
    this.emitter = emitter;
    this.cut = cut;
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
    try {
      split(event, delimiter);
    } catch (IOException e) {
      String cause =
          e instanceof JsonProcessingException csv ? csv.getOriginalMessage() : e.getMessage();
      emitter.malformed(row, "invalid CSV: " + Messages.printable(String.valueOf(cause)));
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

  private void split(Event row, char delimiter) throws IOException {
    cells.clear();
    unquoted.clear();
    if (viewCells(row.bytes(), row.start(), row.end(), delimiter)) {
      return;
    }
    cells.clear();
    unquoted.clear();
    try (CsvParser parser = FACTORY.createParser(row.text())) {
      parser.setSchema(schema(delimiter));
      for (JsonToken token; (token = parser.nextToken()) != null; ) {
        if (token.isScalarValue()) {
          int start = unquoted.length();
          char[] chars = parser.getText().toCharArray();
          unquoted.add(chars, 0, chars.length);
          cells.add("", unquoted.array(), start, unquoted.length());
        }
      }
    }
  }

  /** Takes the cells from the row's bytes. Returns false if one has an escape, or is broken. */
  private boolean viewCells(byte[] bytes, int start, int end, char delimiter) {
    if (cut.hasEscape() && Scan.until(bytes, start, end, cut.escape()) < end) {
      return false;
    }
    for (int cell = start; cell <= end; ) {
      int first = afterPadding(bytes, cell, end, delimiter);
      int after;
      if (first < end && bytes[first] == cut.quote()) {
        after = afterPadding(bytes, quotedCell(bytes, first + 1, end), end, delimiter);
        if (after > end || (after < end && bytes[after] != delimiter)) {
          return false;
        }
      } else {
        after = Scan.until(bytes, first, end, delimiter);
        cells.add("", bytes, cell, after);
      }
      cell = after + 1;
    }
    return true;
  }

  private static int afterPadding(byte[] bytes, int start, int end, char delimiter) {
    int i = start;
    while (i < end && bytes[i] == ' ' && delimiter != ' ') {
      i++;
    }
    return i;
  }

  /** Returns the index after the closing quote, which is past the end if there is none. */
  private int quotedCell(byte[] bytes, int start, int end) {
    int copyStart = unquoted.length();
    int rest = start;
    int closing = Scan.until(bytes, rest, end, cut.quote());
    while (closing + 1 < end && bytes[closing + 1] == cut.quote()) {
      unquoted.add(bytes, rest, closing + 1);
      rest = closing + 2;
      closing = Scan.until(bytes, rest, end, cut.quote());
    }
    if (rest == start) {
      cells.add("", bytes, start, closing);
    } else {
      unquoted.add(bytes, rest, closing);
      cells.add("", unquoted.array(), copyStart, unquoted.length());
    }
    return closing + 1;
  }

  private CsvSchema schema(char delimiter) {
    if (schema == null || schema.getColumnSeparator() != delimiter) {
      schema = CsvSchema.emptySchema().withColumnSeparator(delimiter).withQuoteChar(cut.quote());
      schema = cut.hasEscape() ? schema.withEscapeChar(cut.escape()) : schema;
    }
    return schema;
  }

  void state(StageState state) {
    List<String> names = new ArrayList<>(header);
    state.list(names, "", state::text);
    header = List.copyOf(names);
    state.bytes(headerRow);
  }
}
