package io.github.flinkgrok.cli.suggest.structure;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.github.flinkgrok.cli.suggest.columns.ColumnChooser;
import io.github.flinkgrok.cli.suggest.columns.Numbers;
import io.github.flinkgrok.cli.suggest.sample.Lists;
import io.github.flinkgrok.cli.suggest.sample.TimeShape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The rows above a CSV's data: a title, names, groups of names, units. They are told by having
 * words in the columns where the rows below have numbers or times.
 *
 * @param count how many there are
 * @param namesRow which of them has the names; {@link #JOINED} if it takes several
 */
record HeaderRows(int count, int namesRow, List<String> names) {
  static final int JOINED = -1;

  private static final int MOST = 20;
  private static final Predicate<String> IS_MISSING =
      Pattern.compile("(?i)[-?]*|#?n/?a|nan|null|nil|none|unknown|\\\\N").asMatchPredicate();
  private static final Predicate<String> IS_CUT_TIME =
      Pattern.compile("[-:./,+ T]*+\\d[-:./,+ TZ\\d]*+").asMatchPredicate();
  private static final Predicate<String> IS_UNIT_OF_TEXT =
      IS_MISSING.or(Pattern.compile("\\[.*]|\\(.*\\)").asMatchPredicate());
  private static final Pattern BOUND = Pattern.compile("^[<>≤≥]=? ?");

  /** A column of numbers, or else of times. */
  private record Typed(int index, boolean times) {
    boolean fits(String cell) {
      return times ? TimeShape.isOne(cell) || IS_CUT_TIME.test(cell) : Numbers.looksLikeOne(cell);
    }
  }

  /** Empty if nothing sets the first rows apart. */
  static Optional<HeaderRows> of(Grid grid) {
    List<List<String>> rows = grid.rows();
    int top = Math.min(MOST, (rows.size() + 1) / 2);
    List<List<String>> body =
        Lists.spread(rows.stream().skip(top).filter(not(rows.get(0)::equals)).toList(), 200);
    List<Typed> typed = typedColumns(body, grid.width());
    int reach = reach(body);
    int count = 0;
    boolean belowNames = false;
    for (int i = 0; i < top; i++) {
      List<String> row = rows.get(i);
      List<Typed> fitting = typed.stream().filter(c -> c.fits(row.get(c.index))).toList();
      List<Typed> worded = typed.stream().filter(c -> hasOwnWord(row, c, body)).toList();
      // A dash is the unit of a plain number.
      boolean dashes = count > 0 && String.join("", row).matches("-+");
      if (isData(fitting, worded, countUsualWords(row, body))
          || (belowNames && !dashes && !areUnits(row, typed, worded))) {
        break;
      }
      if (!worded.isEmpty() || dashes) {
        count = i + 1;
        belowNames |= reach(List.of(row)) >= reach;
      }
    }
    return count == 0 ? Optional.empty() : Optional.of(named(rows.subList(0, count)));
  }

  /** The last column with a value. A title, a setting or a merged cell ends before it. */
  private static int reach(List<List<String>> rows) {
    return rows.stream()
        .flatMapToInt(row -> IntStream.range(0, row.size()).filter(i -> !row.get(i).isEmpty()))
        .max()
        .orElse(-1);
  }

  /** Whether a row has nothing of an event, as {@code db1,timeout} has its host. */
  private static boolean areUnits(List<String> row, List<Typed> typed, List<Typed> worded) {
    Set<Integer> measured = typed.stream().map(Typed::index).collect(toSet());
    return !worded.isEmpty()
        && row.stream()
            .noneMatch(cell -> Numbers.looksLikeOne(BOUND.matcher(cell).replaceFirst("")))
        && IntStream.range(0, Math.min(row.size(), ColumnChooser.MOST))
            .allMatch(i -> measured.contains(i) || IS_UNIT_OF_TEXT.test(row.get(i)));
  }

  private static List<Typed> typedColumns(List<List<String>> rows, int width) {
    List<Typed> typed = new ArrayList<>();
    for (int i = 0; i < Math.min(width, ColumnChooser.MOST); i++) {
      List<String> cells = Lists.column(rows, i).stream().filter(not(IS_MISSING)).toList();
      if (Lists.share(cells, Numbers::looksLikeOne) >= 0.9) {
        typed.add(new Typed(i, false));
      } else if (Lists.share(cells, TimeShape::isOne) >= 0.9) {
        typed.add(new Typed(i, true));
      }
    }
    return typed;
  }

  /** A word that other rows have there too, such as "pending", is data. */
  private static boolean hasOwnWord(List<String> row, Typed column, List<List<String>> body) {
    String cell = row.get(column.index);
    return !IS_MISSING.test(cell)
        && !column.fits(cell)
        && body.stream()
            .noneMatch(below -> below.get(column.index).equals(cell) && !below.equals(row));
  }

  /** The cells that hold what many rows below do, such as a level. */
  private static long countUsualWords(List<String> row, List<List<String>> body) {
    return IntStream.range(0, Math.min(row.size(), ColumnChooser.MOST))
        .filter(i -> !IS_MISSING.test(row.get(i)) && !Numbers.looksLikeOne(row.get(i)))
        .filter(i -> Lists.share(body, b -> b.get(i).equals(row.get(i)) && !b.equals(row)) > 0.1)
        .count();
  }

  /** A time counts for more than a number, which may be a name, as 2025 is, or a unit. */
  private static boolean isData(List<Typed> fitting, List<Typed> worded, long usualWords) {
    return fitting.stream().anyMatch(Typed::times)
        || ((usualWords > 0 || worded.stream().noneMatch(Typed::times))
            && fitting.size() + usualWords >= Math.max(1, worded.size()));
  }

  /** The first row past any title, if it names each column differently; else all together. */
  private static HeaderRows named(List<List<String>> rows) {
    int width = rows.get(0).size();
    long labelled =
        IntStream.range(0, width)
            .filter(i -> rows.stream().anyMatch(row -> !row.get(i).isEmpty()))
            .count();
    for (int i = 0; i < rows.size(); i++) {
      if (rows.get(i).stream().filter(not(String::isEmpty)).distinct().count() == labelled) {
        return new HeaderRows(rows.size(), i, rows.get(i));
      }
      if (reach(List.of(rows.get(i))) == reach(rows)) {
        break;
      }
    }
    List<List<String>> levels = new ArrayList<>(rows);
    while (levels.size() > 1 && levels.get(0).stream().skip(1).allMatch(String::isEmpty)) {
      levels.remove(0); // A title.
    }
    if (levels.size() == 1) {
      return new HeaderRows(rows.size(), rows.size() - 1, levels.get(0));
    }
    levels.set(0, spanned(levels.get(0)));
    List<String> names =
        IntStream.range(0, width)
            .mapToObj(i -> Lists.column(levels, i).stream().filter(not(IS_MISSING)))
            .map(parts -> parts.collect(joining(" ")))
            .toList();
    return new HeaderRows(rows.size(), JOINED, names);
  }

  /** A spreadsheet writes a merged cell into its first column only. */
  private static List<String> spanned(List<String> groups) {
    List<String> all = new ArrayList<>();
    for (String group : groups) {
      all.add(group.isEmpty() && !all.isEmpty() ? all.get(all.size() - 1) : group);
    }
    return all;
  }

  /** The names, of which none is empty or used twice. */
  List<String> distinctNames() {
    Set<String> taken = new HashSet<>();
    return IntStream.range(0, names.size())
        .mapToObj(
            i -> names.get(i).isEmpty() || !taken.add(names.get(i)) ? Grid.nameAt(i) : names.get(i))
        .toList();
  }
}
