package io.github.flinkgrok.parse.parsers;

import io.github.flinkgrok.breaker.csv.CsvCells;
import io.github.flinkgrok.event.Fields;
import java.util.List;
import java.util.stream.IntStream;

/** Reads one CSV row, as the {@code csv} breaker does. */
final class CsvRowParser extends FieldParser {
  private static final List<String> POSITIONS =
      IntStream.range(0, 256).mapToObj(CsvRowParser::position).toList();

  private final List<String> names;
  private final boolean anyLength;
  private final char delimiter;
  private final CsvCells splitter;

  CsvRowParser(CsvSettings settings) {
    this.names = settings.columnNames();
    this.anyLength = settings.anyLength();
    this.delimiter = settings.delimiter();
    this.splitter = new CsvCells(settings.quote(), settings.escape());
  }

  @Override
  ParseResult read(byte[] text, int start, int end) {
    String fault = splitter.split(text, start, end, delimiter);
    if (fault != null) {
      return malformed(fault);
    }
    Fields cells = splitter.cells();
    if (cells.size() != names.size() && !anyLength) {
      return miss("the number of CSV values is " + cells.size() + ", not " + names.size());
    }
    for (int i = 0; i < cells.size(); i++) {
      fields.add(name(i), cells.bytes(i), cells.start(i), cells.end(i));
    }
    return ParseResult.HIT;
  }

  private String name(int index) {
    if (index < names.size()) {
      return names.get(index);
    }
    return index < POSITIONS.size() ? POSITIONS.get(index) : position(index);
  }

  private static String position(int index) {
    return "column" + (index + 1);
  }
}
