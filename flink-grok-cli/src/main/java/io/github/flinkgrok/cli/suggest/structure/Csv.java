package io.github.flinkgrok.cli.suggest.structure;

import static io.github.flinkgrok.event.Messages.quote;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.cli.suggest.columns.ColumnChooser;
import io.github.flinkgrok.cli.suggest.columns.Numbers;
import io.github.flinkgrok.cli.suggest.sample.Grok;
import io.github.flinkgrok.cli.suggest.sample.Lists;
import io.github.flinkgrok.cli.suggest.sample.LogFormat;
import io.github.flinkgrok.cli.suggest.sample.Sample;
import io.github.flinkgrok.cli.suggest.sample.Sample.Reading;
import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import io.github.flinkgrok.cli.suggest.sample.TimeShape;
import io.github.flinkgrok.cli.suggest.text.Cuts;
import io.github.flinkgrok.cli.suggest.text.Levels;
import io.github.flinkgrok.cli.suggest.text.Patterns;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises CSV, with a header of one row, several or none. */
final class Csv {
  private static final Pattern NAME =
      Pattern.compile("(?!.*\\d[-:/.]\\d)(?=.*\\p{L}) ?\\S{1,60}(?: \\S{1,30}){0,4} ?|[#%]?");
  private static final Pattern COMMA_IN_TIME = Pattern.compile(":\\d\\d,\\d{3}[ \\]|]");

  /** Rows with fewer tabs or bars are more often a header and a message, which may hold more. */
  private static final int FEWEST_BARRED_CELLS = 8;

  private Csv() {}

  static Optional<LogFormat> find(Sample sample, SuggestedOptions base, List<String> lines) {
    SuggestedOptions csv = base.with("breaker", "csv");
    boolean commaInTime = Lists.share(lines, COMMA_IN_TIME.asPredicate()) > 0.5;
    // The comma is last, since files with another delimiter have it in their numbers.
    List<Grid> grids =
        Stream.of('\t', ';', '|', ',')
            .filter(delimiter -> delimiter != ',' || !commaInTime)
            .flatMap(delimiter -> Grid.of(sample, csv, lines, delimiter).stream())
            .toList();
    return grids.stream()
        .flatMap(grid -> headed(sample, csv, grid, lines).stream())
        .findFirst()
        .or(
            () ->
                named(sample, csv)
                    .map(
                        layout ->
                            layout.withDecimalPoints(
                                grids.stream().allMatch(Grid::suggestsDecimalPoints))))
        .or(
            () ->
                grids.stream()
                    .filter(grid -> !commaInTime)
                    .flatMap(grid -> unnamed(grid).stream())
                    .findFirst());
  }

  /** For a header that differs from the data below it. */
  private static Optional<LogFormat> headed(
      Sample sample, SuggestedOptions csv, Grid grid, List<String> lines) {
    // Lines of another length above the header are a title, and weigh much in a short file.
    int title = Math.max(0, lines.indexOf(grid.texts().get(0)));
    if ((grid.others() - title) * 4 > grid.rows().size()) {
      return Optional.empty();
    }
    return HeaderRows.of(grid)
        .filter(header -> !startsLikeARecord(header.names()))
        .map(header -> under(header, sample, csv, grid))
        .map(layout -> layout.withDecimalPoints(grid.suggestsDecimalPoints()));
  }

  private static boolean startsLikeARecord(List<String> names) {
    return names.get(0).contains(" ") && Patterns.isRecord(names.get(0));
  }

  private static LogFormat under(
      HeaderRows header, Sample sample, SuggestedOptions csv, Grid grid) {
    Optional<SuggestedOptions> byBreaker =
        Stream.of(csv, grid.delimited())
            .filter(options -> header.namesRow() != HeaderRows.JOINED)
            .filter(options -> hasNames(sample.fields(options).rows(), header.names()))
            .findFirst();
    SuggestedOptions options = byBreaker.orElseGet(() -> grid.named(header.distinctNames()));
    List<String> noData =
        grid.texts().subList(byBreaker.isPresent() ? header.namesRow() + 1 : 0, header.count());
    if (noData.isEmpty()) {
      return LogFormat.tabular("CSV", options);
    }
    // The breaker cannot pass over rows, and a column of text would take them.
    String others = noData.stream().map(Grok::literal).collect(joining("|", "\\A(?!(?:", ")\\z)"));
    return LogFormat.tabular("CSV", options.with("pattern", others))
        .withNote(
            "The header is more than one row, and ends with %s. 'grok.pattern' keeps it out of the data, as rejects."
                .formatted(quote(noData.get(noData.size() - 1))));
  }

  private static boolean hasNames(List<Map<String, String>> rows, List<String> names) {
    return !rows.isEmpty()
        && names.stream().allMatch(name -> name.isEmpty() || rows.get(0).containsKey(name));
  }

  /** For a first row that merely looks like names. */
  private static Optional<LogFormat> named(Sample sample, SuggestedOptions csv) {
    Reading<Map<String, String>> plain = sample.fields(csv);
    if (plain.rows().isEmpty() || (plain.share() < 0.8 && plain.rejects().size() > 2)) {
      return Optional.empty();
    }
    List<Map<String, String>> rows = plain.rows();
    List<String> names = List.copyOf(rows.get(0).keySet());
    boolean areNames =
        names.size() >= 2
            && names.stream().allMatch(NAME.asMatchPredicate())
            && names.stream().noneMatch(name -> Levels.isLevel(name) && name.matches("[A-Z]+"))
            && !isProse(names, rows)
            && names.stream()
                .noneMatch(name -> Lists.share(rows, r -> name.equals(r.get(name))) > 0.1);
    String doubt =
        "The first row, %s, is taken for names, though no numbers or times set it apart. If it is data, set 'grok.breaker.column-names'."
            .formatted(quote(String.join(", ", names)));
    return areNames ? Optional.of(LogFormat.tabular("CSV", csv).withNote(doubt)) : Optional.empty();
  }

  /** Sentences have a space after each comma, and between the commas too. */
  private static boolean isProse(List<String> names, List<Map<String, String>> rows) {
    return rows.stream().allMatch(row -> row.getOrDefault(names.get(1), "").startsWith(" "))
        && rows.stream()
            .flatMap(row -> row.values().stream())
            .noneMatch(value -> value.matches(" *+\\S++ *+") || TimeShape.isOne(value));
  }

  /** Without names, it takes rows of one length in which a cell is a time. */
  private static Optional<LogFormat> unnamed(Grid grid) {
    if (grid.width() < fewestCells(grid)
        || grid.width() > ColumnChooser.MOST
        || grid.rows().size() < Cuts.ALL * (grid.rows().size() + grid.others())) {
      return Optional.empty();
    }
    List<List<String>> some = Lists.spread(grid.rows(), 200);
    List<String> names = new ArrayList<>();
    for (int i = 0; i < grid.width(); i++) {
      String name = nameFor(Lists.column(some, i));
      names.add(name.isEmpty() || names.contains(name) ? Grid.nameAt(i) : name);
    }
    return names.contains("timestamp") || names.contains("time")
        ? Optional.of(
            LogFormat.tabular("CSV without names", grid.named(names))
                .withDecimalPoints(grid.suggestsDecimalPoints()))
        : Optional.empty();
  }

  /** A time and a number are a series, where a time and a word start a message. */
  private static int fewestCells(Grid grid) {
    if (Lists.share(Lists.column(grid.rows(), 1), Numbers::looksLikeOne) >= 0.9
        && grid.width() == 2) {
      return 2;
    }
    return List.of(",", ";").contains(grid.delimiter()) ? 3 : FEWEST_BARRED_CELLS;
  }

  private static String nameFor(List<String> values) {
    for (TimeShape.Kind kind : TimeShape.Kind.values()) {
      if (Lists.share(values, value -> TimeShape.is(value, kind)) >= 0.9) {
        return kind.fieldName();
      }
    }
    if (Lists.share(values, Levels::isLevel) >= 0.9) {
      return "level";
    }
    return Lists.share(values, value -> value.contains(" ")) >= 0.7 ? "message" : "";
  }
}
