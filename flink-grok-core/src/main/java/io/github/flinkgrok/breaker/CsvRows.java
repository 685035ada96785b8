package io.github.flinkgrok.breaker;

import static io.github.flinkgrok.event.Messages.quote;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.dataformat.csv.CsvFactory;
import com.fasterxml.jackson.dataformat.csv.CsvParser;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.decode.State;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.regex.text.Scan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads whole CSV rows: the first names the fields, and each later one is an event. */
final class CsvRows {
  private static final CsvFactory FACTORY = new CsvFactory();

  private final Emitter emitter;
  private final Cut.Csv cut;
  private final List<String> header = new ArrayList<>();
  private final Bytes headerRow = new Bytes();
  private final Fields cells = new Fields();
  private final Bytes unquoted = new Bytes();
  private @Nullable CsvSchema schema;

  CsvRows(Emitter emitter, Cut.Csv cut) {
    this.emitter = emitter;
    this.cut = cut;
  }

  List<String> names() {
    return cut.columnNames().isEmpty() ? header : cut.columnNames();
  }

  void row(Span row, char delimiter) {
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
      emitter.send(event);
    }
  }

  /** If that was the header, the next row must not be taken for it: its values are no names. */
  void skipUnreadableRow() {
    if (names().isEmpty() && headerRow.isEmpty()) {
      headerRow.add('?');
    }
  }

  private void header(Span row, Event event, int filled) {
    if (filled == 1 && cells.size() > 1) {
      emitter.malformed(row, "a title above the header");
      return;
    }
    headerRow.add(event.bytes(), event.start(), event.end());
    for (int i = 0; i < cells.size(); i++) {
      header.add(cells.text(i).isBlank() ? "field_" + i : cells.text(i).strip());
    }
  }

  private String headerStart(char delimiter) {
    List<String> names = names();
    return String.join(String.valueOf(delimiter), names.subList(0, Math.min(names.size(), 60)));
  }

  /** Files that were put end to end repeat their header. One column proves nothing. */
  private boolean repeatsHeader(Event row) {
    return cells.size() > 1
        && Arrays.equals(
            row.bytes(), row.start(), row.end(), headerRow.array(), 0, headerRow.length());
  }

  private int cellsUpToLastFilled() {
    int count = cells.size();
    while (count > 0 && cells.start(count - 1) == cells.end(count - 1)) {
      count--;
    }
    return count;
  }

  private void split(Event row, char delimiter) throws IOException {
    cells.clear();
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

  /** Takes the cells as views of the row. Returns false if one needs unescaping, or is broken. */
  private boolean viewCells(byte[] bytes, int start, int end, char delimiter) {
    if (cut.hasEscape() && Scan.until(bytes, start, end, cut.escape()) < end) {
      return false;
    }
    for (int cell = start; cell <= end; ) {
      int quotes = cell < end && bytes[cell] == cut.quote() ? 1 : 0;
      int cellEnd = Scan.until(bytes, cell + quotes, end, quotes == 1 ? cut.quote() : delimiter);
      int after = cellEnd + quotes;
      if (after > end || (after < end && bytes[after] != delimiter)) {
        return false;
      }
      cells.add("", bytes, cell + quotes, cellEnd);
      cell = after + 1;
    }
    return true;
  }

  private CsvSchema schema(char delimiter) {
    if (schema == null || schema.getColumnSeparator() != delimiter) {
      schema = CsvSchema.emptySchema().withColumnSeparator(delimiter).withQuoteChar(cut.quote());
      schema = cut.hasEscape() ? schema.withEscapeChar(cut.escape()) : schema;
    }
    return schema;
  }

  void state(State state) {
    state.list(header, "", state::text);
    state.bytes(headerRow);
  }
}
