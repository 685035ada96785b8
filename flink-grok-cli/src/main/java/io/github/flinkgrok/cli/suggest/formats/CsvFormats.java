package io.github.flinkgrok.cli.suggest.formats;

import static io.github.flinkgrok.event.Messages.quote;
import static java.util.function.Predicate.not;

import io.github.flinkgrok.cli.suggest.columns.ColumnChooser;
import io.github.flinkgrok.cli.suggest.columns.Numbers;
import io.github.flinkgrok.cli.suggest.header.InferredPattern;
import io.github.flinkgrok.cli.suggest.header.Levels;
import io.github.flinkgrok.cli.suggest.sample.LogFormat;
import io.github.flinkgrok.cli.suggest.sample.NoSuggestion;
import io.github.flinkgrok.cli.suggest.sample.Sample;
import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import io.github.flinkgrok.cli.suggest.values.KnownTimes;
import io.github.flinkgrok.cli.suggest.values.Lists;
import io.github.flinkgrok.cli.suggest.values.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Recognises CSV. A header has words in the columns where the rows below have numbers or times. */
final class CsvFormats {
  private static final Pattern NAME =
      Pattern.compile("(?!.*\\d[-:/.]\\d)(?=.*\\p{L})\\S{1,60}(?: \\S{1,30}){0,4}|[#%]?");
  private static final Pattern COMMA_IN_TIME = Pattern.compile(":\\d\\d,\\d{3}[ \\]|]");
  private static final Predicate<String> IS_MISSING =
      Pattern.compile("(?i)[-?]*|#?n/?a|nan|null|nil|none|unknown|\\\\N").asMatchPredicate();
  private static final Predicate<String> IS_UNIT =
      Pattern.compile("\\[.*]|\\(.*\\)").asMatchPredicate();

  /** Rows with fewer tabs or bars are more often a header and a message, which may hold more. */
  private static final int MIN_CELLS_BETWEEN_BARS = 8;

  private static final int MAX_HEADER_ROWS = 20;

  private final CsvGrid grid;

  /** Some rows from below any header. */
  private final List<List<String>> body;

  /** The indexes of the columns of numbers or times. */
  private final List<Integer> typed;

  private CsvFormats(CsvGrid grid) {
    this.grid = grid;
    List<List<String>> rows = grid.rows();
    this.body =
        Lists.spread(rows.stream().skip(topRows()).filter(not(rows.get(0)::equals)).toList(), 200);
    this.typed =
        IntStream.range(0, Math.min(grid.width(), ColumnChooser.MAX_COLUMNS))
            .filter(
                i ->
                    Share.of(
                            Lists.column(body, i).stream().filter(not(IS_MISSING)).toList(),
                            CsvFormats::isValue)
                        .isLarge())
            .boxed()
            .toList();
  }

  static Optional<LogFormat> find(Sample sample, SuggestedOptions base, List<String> lines)
      throws NoSuggestion {
    SuggestedOptions csv = base.with("breaker", "csv");
    boolean commaInTime = Share.of(lines, COMMA_IN_TIME.asPredicate()).isHalf();
    // The comma is last, since files with another delimiter have it in their numbers.
    List<CsvFormats> candidates =
        Stream.of('\t', ';', '|', ',')
            .filter(delimiter -> delimiter != ',' || !commaInTime)
            .flatMap(delimiter -> CsvGrid.of(sample, csv, lines, delimiter).stream())
            .map(CsvFormats::new)
            .toList();
    for (CsvFormats candidate : candidates) {
      Optional<LogFormat> format = candidate.withHeader();
      if (format.isPresent()) {
        return format;
      }
    }
    return candidates.stream()
        .flatMap(candidate -> candidate.withLikelyHeader().or(candidate::withoutHeader).stream())
        .findFirst();
  }

  private static boolean isValue(String cell) {
    return Numbers.looksLikeOne(cell) || KnownTimes.isTime(cell);
  }

  private int topRows() {
    return Math.min(MAX_HEADER_ROWS, (grid.rows().size() + 1) / 2);
  }

  private Optional<LogFormat> withHeader() throws NoSuggestion {
    List<List<String>> top = grid.rows().subList(0, topRows());
    if (!isHeader(top.get(0))) {
      Optional<List<String>> names =
          top.stream()
              .takeWhile(row -> row.stream().noneMatch(KnownTimes::isTime))
              .filter(row -> isHeader(row) && areNames(row))
              .findFirst();
      if (names.isPresent()) {
        throw new NoSuggestion(
            "it seems to be CSV with the header %s, below other rows. Remove those rows"
                .formatted(show(names.get())));
      }
      return Optional.empty();
    }
    LogFormat format = grid.toFormat("CSV", SuggestedOptions.NONE);
    int more = (int) top.stream().skip(1).takeWhile(this::continuesHeader).count();
    return Optional.of(
        more == 0
            ? format
            : format
                .withExtraHeaderRows(more)
                .withNote(
                    "The header seems to go on to the row %s. The names are those of its first row, and the others are data, which a column with a type rejects. To choose the names, set 'grok.breaker.column-names'."
                        .formatted(show(top.get(more)))));
  }

  /** A name may be a number, as 2025 is, but then more of the row must be words. */
  private boolean isHeader(List<String> row) {
    long words = typed.stream().filter(i -> isOwnWord(row, i)).count();
    long values = typed.stream().map(row::get).filter(CsvFormats::isValue).count();
    return words > values
        && row.stream()
            .noneMatch(
                cell ->
                    KnownTimes.isTime(cell)
                        || (cell.contains(" ") && InferredPattern.startsEvent(cell)))
        && IntStream.range(0, row.size())
            .noneMatch(i -> Levels.isLevel(row.get(i)) && !isOwnWord(row, i));
  }

  /** Units or further names, unlike {@code db1,timeout}, which has an event's host. */
  private boolean continuesHeader(List<String> row) {
    return isHeader(row)
        && row.stream().noneMatch(cell -> cell.matches("[<>≤≥]?=? ?[\\d.,]+"))
        && IntStream.range(0, row.size())
            .allMatch(i -> typed.contains(i) || IS_MISSING.or(IS_UNIT).test(row.get(i)));
  }

  /** A word that other rows have there too, such as "pending", is data. */
  private boolean isOwnWord(List<String> row, int column) {
    String cell = row.get(column);
    return !IS_MISSING.or(CsvFormats::isValue).test(cell)
        && body.stream().noneMatch(below -> below.get(column).equals(cell));
  }

  /** For a first row that merely looks like names. */
  private Optional<LogFormat> withLikelyHeader() {
    List<String> names = grid.rows().get(0);
    // Sentences have commas too, but no cell of one word in every row.
    boolean prose =
        IntStream.range(0, grid.width())
            .noneMatch(
                i ->
                    Share.of(Lists.column(body, i), cell -> !cell.contains(" ") || isValue(cell))
                        .isLarge());
    String doubt =
        "The first row, %s, is taken for names, though no numbers or times set it apart. If it is data, set 'grok.breaker.column-names'."
            .formatted(show(names));
    return areNames(names) && !prose && grid.regular().isMost()
        ? Optional.of(grid.toFormat("CSV", SuggestedOptions.NONE).withNote(doubt))
        : Optional.empty();
  }

  private boolean areNames(List<String> row) {
    return row.stream().allMatch(NAME.asMatchPredicate())
        && row.stream().noneMatch(name -> Levels.isLevel(name) && name.matches("[A-Z]+"))
        && IntStream.range(0, row.size())
            .noneMatch(
                i ->
                    !row.get(i).isEmpty()
                        && Share.of(Lists.column(body, i), row.get(i)::equals).isCommon());
  }

  /** Without names, the rows must have one length, and a cell that is a time. */
  private Optional<LogFormat> withoutHeader() {
    // A time and a number are a series, whereas a time and a word start a message.
    int minWidth =
        typed.contains(1) && grid.width() == 2
            ? 2
            : ",;".indexOf(grid.delimiter()) >= 0 ? 3 : MIN_CELLS_BETWEEN_BARS;
    if (grid.width() < minWidth
        || grid.width() > ColumnChooser.MAX_COLUMNS
        || !grid.regular().isNearlyAll()) {
      return Optional.empty();
    }
    List<List<String>> some = Lists.spread(grid.rows(), 200);
    List<String> names = new ArrayList<>();
    for (int i = 0; i < grid.width(); i++) {
      String name = nameFor(Lists.column(some, i));
      names.add(name.isEmpty() || names.contains(name) ? CsvGrid.nameAt(i) : name);
    }
    return names.contains("timestamp") || names.contains("time")
        ? Optional.of(
            grid.toFormat(
                "CSV without names",
                SuggestedOptions.NONE.with("breaker.column-names", String.join(",", names))))
        : Optional.empty();
  }

  private static String nameFor(List<String> values) {
    for (KnownTimes.Kind kind : KnownTimes.Kind.values()) {
      if (Share.of(values, value -> KnownTimes.is(value, kind)).isLarge()) {
        return kind.fieldName();
      }
    }
    if (Share.of(values, Levels::isLevel).isLarge()) {
      return "level";
    }
    return Share.of(values, value -> value.contains(" ")).isMost() ? "message" : "";
  }

  private String show(List<String> row) {
    return quote(String.join(String.valueOf(grid.delimiter()), row));
  }
}
