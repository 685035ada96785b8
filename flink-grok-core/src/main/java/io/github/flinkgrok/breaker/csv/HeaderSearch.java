package io.github.flinkgrok.breaker.csv;

import io.github.flinkgrok.breaker.settings.BreakerSettings;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.event.WantedFields;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Tells which of a CSV file's first lines is its header, by what the user has declared:
 *
 * <ol>
 *   <li>the line that names most declared columns, up to the first that names one among several
 *       values;
 *   <li>else, if the delimiter is known, the first line with two filled cells;
 *   <li>else the first line.
 * </ol>
 *
 * A parameter {@code known} is the delimiter that an option or the file names, or {@link
 * CsvDelimiters#NONE}.
 */
final class HeaderSearch {
  private final BreakerSettings.Csv settings;
  private final WantedFields wanted;
  private final CsvCells splitter;
  private final Fields cells;

  HeaderSearch(BreakerSettings.Csv settings, WantedFields wanted) {
    this.settings = settings;
    this.wanted = wanted;
    this.splitter = new CsvCells(settings.quote(), settings.escape());
    this.cells = splitter.cells();
  }

  /** Whether no later line could be a better header. */
  boolean endsAt(TextSpan line, char known) {
    if (wanted.declared().isEmpty()) {
      return known == CsvDelimiters.NONE || hasTwoValues(line, known);
    }
    // A line of one value may be a title that happens to be a column's name.
    char delimiter = delimiterOf(line, known);
    return columnsNamed(line, delimiter) > 0
        && (wanted.declared().size() == 1 || hasTwoValues(line, delimiter));
  }

  /** The header's index among the lines, which are not blank. */
  int indexOfHeader(List<TextSpan> lines, char known) {
    int[] named =
        lines.stream().mapToInt(line -> columnsNamed(line, delimiterOf(line, known))).toArray();
    int most = IntStream.of(named).reduce(1, Math::max);
    IntStream naming = IntStream.range(0, lines.size()).filter(i -> named[i] == most);
    IntStream divided =
        IntStream.range(0, lines.size())
            .filter(i -> known != CsvDelimiters.NONE && hasTwoValues(lines.get(i), known));
    return IntStream.concat(naming, divided).findFirst().orElse(0);
  }

  /** The delimiter under which a line names most declared columns; in a tie, its commonest. */
  char delimiterOf(TextSpan line, char known) {
    if (known != CsvDelimiters.NONE) {
      return known;
    }
    char best = CsvDelimiters.commonest(line, settings.quote());
    int most = columnsNamed(line, best);
    for (char other : CsvDelimiters.USUAL.toCharArray()) {
      int named = columnsNamed(line, other);
      if (named > most) {
        most = named;
        best = other;
      }
    }
    return best;
  }

  /** A spreadsheet writes a blank row as delimiters. */
  boolean isBlankRow(TextSpan line, char known) {
    return line.isBlank() || (filledCells(line, delimiterOf(line, known)) == 0 && cells.size() > 1);
  }

  private boolean hasTwoValues(TextSpan line, char delimiter) {
    return filledCells(line, delimiter) > 1;
  }

  private int columnsNamed(TextSpan line, char delimiter) {
    if (wanted.declared().isEmpty()) {
      return 0;
    }
    return (int) split(line, delimiter).filter(i -> wanted.declares(cells.text(i).strip())).count();
  }

  private int filledCells(TextSpan line, char delimiter) {
    return (int) split(line, delimiter).filter(i -> !cells.text(i).isBlank()).count();
  }

  private IntStream split(TextSpan line, char delimiter) {
    splitter.split(
        line.bytes, line.afterByteOrderMark(), line.end, CsvDelimiters.orComma(delimiter));
    return IntStream.range(0, cells.size());
  }
}
