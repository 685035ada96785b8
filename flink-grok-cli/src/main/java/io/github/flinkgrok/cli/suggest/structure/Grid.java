package io.github.flinkgrok.cli.suggest.structure;

import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.cli.suggest.sample.Lists;
import io.github.flinkgrok.cli.suggest.sample.Sample;
import io.github.flinkgrok.cli.suggest.sample.Sample.Reading;
import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The sample as CSV with one delimiter, in which no row is taken for names yet.
 *
 * @param rows those of the commonest length
 * @param texts the same rows, as they are written
 * @param others how many rows have another length, or are broken
 */
record Grid(SuggestedOptions delimited, List<List<String>> rows, List<String> texts, int others) {
  private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"");

  /** Empty if most lines lack the delimiter. */
  static Optional<Grid> of(
      Sample sample, SuggestedOptions csv, List<String> lines, char delimiter) {
    List<Integer> widths =
        lines.stream().map(line -> countCells(line, delimiter)).filter(n -> n > 1).toList();
    if (widths.size() * 2 <= lines.size()) {
      return Optional.empty();
    }
    List<String> names =
        IntStream.range(0, Lists.byFrequency(widths.stream()).get(0))
            .mapToObj(Grid::nameAt)
            .toList();
    SuggestedOptions delimited =
        csv.with("breaker.delimiter", delimiter == '\t' ? "tab" : "" + delimiter);
    SuggestedOptions numbered = withNames(delimited, names);
    Reading<Map<String, String>> reading = sample.fields(numbered);
    List<List<String>> rows =
        reading.rows().stream()
            .map(row -> names.stream().map(name -> row.getOrDefault(name, "").strip()).toList())
            .toList();
    return rows.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Grid(delimited, rows, sample.texts(numbered).rows(), reading.rejects().size()));
  }

  /** The name of a column that has no other. */
  static String nameAt(int column) {
    return "field" + (column + 1);
  }

  int width() {
    return rows.get(0).size();
  }

  /** As the option has it. */
  String delimiter() {
    return delimited.get("breaker.delimiter");
  }

  /** Where the comma is the decimal mark, spreadsheets write semicolons or tabs. */
  boolean suggestsDecimalPoints() {
    return !List.of(";", "tab").contains(delimiter());
  }

  /** The options that read the rows under these names. */
  SuggestedOptions named(List<String> names) {
    return withNames(delimited, names);
  }

  private static SuggestedOptions withNames(SuggestedOptions csv, List<String> names) {
    return csv.with(
        "breaker.column-names",
        names.stream().map(name -> name.replaceAll("[,\\s]+", " ")).collect(joining(",")));
  }

  private static int countCells(String line, char delimiter) {
    return 1
        + (int) QUOTED.matcher(line).replaceAll("").chars().filter(c -> c == delimiter).count();
  }
}
