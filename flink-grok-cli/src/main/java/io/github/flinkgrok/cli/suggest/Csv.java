package io.github.flinkgrok.cli.suggest;

import io.github.flinkgrok.cli.suggest.Sample.Reading;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Recognises CSV, with a first row of names or without. */
final class Csv {
  private static final Pattern NAME =
      Pattern.compile("(?!.*\\d[-:/.]\\d)(?=.*\\p{L}) ?\\S{1,60}(?: \\S{1,30}){0,4} ?|[#%]?");
  private static final Pattern COMMA_IN_TIME = Pattern.compile(":\\d\\d,\\d{3}[ \\]|]");

  /** Rows with fewer tabs or bars are more often a header and a message, which may hold more. */
  private static final int FEWEST_BARRED_CELLS = 8;

  private Csv() {}

  static Optional<Layout> find(Sample sample, Options base, List<String> lines) {
    Options csv = base.with("breaker", "csv");
    return named(sample, csv)
        .or(() -> unnamed(sample, csv, lines, ",", 3))
        .or(() -> unnamed(sample, csv, lines, ";", 3))
        .or(() -> unnamed(sample, csv, lines, "\t", FEWEST_BARRED_CELLS))
        .or(() -> unnamed(sample, csv, lines, "|", FEWEST_BARRED_CELLS));
  }

  private static Optional<Layout> named(Sample sample, Options csv) {
    Reading<Map<String, String>> reading = sample.fields(csv);
    // A title above the names is a reject, and weighs much in a short file.
    if (reading.rows().isEmpty() || (reading.share() < 0.8 && reading.rejects().size() > 2)) {
      return Optional.empty();
    }
    List<Map<String, String>> rows = reading.rows();
    List<String> names = List.copyOf(rows.get(0).keySet());
    boolean areNames =
        names.size() >= 2
            && names.stream().allMatch(NAME.asMatchPredicate())
            && names.stream().noneMatch(name -> Levels.isLevel(name) && name.matches("[A-Z]+"))
            && !isProse(names, rows)
            && names.stream()
                .noneMatch(name -> Lists.share(rows, r -> name.equals(r.get(name))) > 0.1);
    return areNames ? Optional.of(new Layout("CSV", csv, List.of(), false)) : Optional.empty();
  }

  /** Sentences have a space after each comma, and between the commas too. */
  private static boolean isProse(List<String> names, List<Map<String, String>> rows) {
    return rows.stream().allMatch(row -> row.getOrDefault(names.get(1), "").startsWith(" "))
        && rows.stream()
            .flatMap(row -> row.values().stream())
            .noneMatch(value -> value.matches(" *\\S+ *") || TimeShape.of(value).isPresent());
  }

  /** Without names, it takes rows of one length in which a cell is a time. */
  private static Optional<Layout> unnamed(
      Sample sample, Options csv, List<String> lines, String delimiter, int fewestCells) {
    int cells =
        Lists.byFrequency(lines.stream().map(line -> countCells(line, delimiter))).stream()
            .findFirst()
            .orElse(0);
    if (cells < fewestCells
        || cells > Columns.MOST
        || Lists.share(lines, COMMA_IN_TIME.asPredicate()) > 0.5) {
      return Optional.empty();
    }
    List<String> names =
        new ArrayList<>(IntStream.rangeClosed(1, cells).mapToObj(n -> "field" + n).toList());
    Options delimited = csv.with("breaker.delimiter", delimiter.equals("\t") ? "tab" : delimiter);
    Reading<Map<String, String>> reading = sample.fields(withNames(delimited, names));
    for (int i = 0; i < cells; i++) {
      String cell = names.get(i);
      String name = nameFor(reading.rows().stream().map(r -> r.getOrDefault(cell, "")).toList());
      names.set(i, name.isEmpty() || names.contains(name) ? cell : name);
    }
    return reading.share() >= Cuts.ALL && (names.contains("timestamp") || names.contains("time"))
        ? Optional.of(
            new Layout("CSV without names", withNames(delimited, names), List.of(), false))
        : Optional.empty();
  }

  private static Options withNames(Options csv, List<String> names) {
    return csv.with("breaker.column-names", String.join(",", names));
  }

  private static int countCells(String line, String delimiter) {
    return line.replaceAll("\"[^\"]*+\"", "").split(Pattern.quote(delimiter), -1).length;
  }

  private static String nameFor(List<String> column) {
    List<String> values = Lists.spread(column, 200);
    for (TimeShape.Kind kind : TimeShape.Kind.values()) {
      if (Lists.share(values, v -> TimeShape.of(v).filter(t -> t.kind() == kind).isPresent())
          >= 0.9) {
        return kind.fieldName();
      }
    }
    if (Lists.share(values, Levels::isLevel) >= 0.9) {
      return "level";
    }
    return Lists.share(values, value -> value.strip().contains(" ")) >= 0.7 ? "message" : "";
  }
}
