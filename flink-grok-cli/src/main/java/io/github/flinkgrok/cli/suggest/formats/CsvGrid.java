package io.github.flinkgrok.cli.suggest.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.breaker.csv.CsvCells;
import io.github.flinkgrok.cli.suggest.sample.LogFormat;
import io.github.flinkgrok.cli.suggest.sample.Sample;
import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import io.github.flinkgrok.cli.suggest.values.Lists;
import io.github.flinkgrok.cli.suggest.values.Share;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The sample as CSV with one delimiter, in which no row is taken for names yet.
 *
 * @param rows those of the commonest length
 * @param regular their share of all rows
 */
record CsvGrid(char delimiter, SuggestedOptions options, List<List<String>> rows, Share regular) {
  /** Empty if most lines lack the delimiter. */
  static Optional<CsvGrid> of(
      Sample sample, SuggestedOptions csv, List<String> lines, char delimiter) {
    CsvCells cells = new CsvCells();
    List<Integer> widths =
        lines.stream()
            .map(line -> line.getBytes(UTF_8))
            .map(
                line ->
                    cells.split(line, 0, line.length, delimiter) == null ? cells.cells().size() : 0)
            .filter(width -> width > 1)
            .toList();
    if (!new Share(widths.size(), lines.size()).isCommon()) {
      return Optional.empty();
    }
    List<String> names =
        IntStream.range(0, Lists.byFrequency(widths.stream()).get(0))
            .mapToObj(CsvGrid::nameAt)
            .toList();
    SuggestedOptions options =
        csv.with("breaker.delimiter", delimiter == '\t' ? "tab" : "" + delimiter);
    Sample.Reading<Map<String, String>> reading =
        sample.fields(options.with("breaker.column-names", String.join(",", names)));
    List<List<String>> rows =
        reading.rows().stream()
            .map(row -> names.stream().map(name -> row.getOrDefault(name, "").strip()).toList())
            // A title is a row with only its first cell filled.
            .dropWhile(row -> row.stream().skip(1).allMatch(String::isEmpty))
            .toList();
    return Optional.of(new CsvGrid(delimiter, options, rows, reading.parsed()))
        .filter(grid -> !rows.isEmpty() && grid.regular.isHalf());
  }

  /** The name of a column that has no other. */
  static String nameAt(int column) {
    return "field" + (column + 1);
  }

  int width() {
    return rows.get(0).size();
  }

  /** Where the comma is the decimal mark, spreadsheets write semicolons or tabs. */
  LogFormat toFormat(String name, SuggestedOptions more) {
    return LogFormat.fixed(name, options.and(more), List.of())
        .withDecimalPoints(delimiter != ';' && delimiter != '\t');
  }
}
