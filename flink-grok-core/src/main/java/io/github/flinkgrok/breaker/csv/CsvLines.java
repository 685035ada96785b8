package io.github.flinkgrok.breaker.csv;

import io.github.flinkgrok.breaker.settings.BreakerSettings;
import io.github.flinkgrok.breaker.text.Emitter;
import io.github.flinkgrok.breaker.text.LineHandler;
import io.github.flinkgrok.breaker.text.PendingEvent;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.regex.text.Scan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.annotation.Internal;

/**
 * Joins the lines of a CSV row, which goes on while a quoted value is open or its line end is
 * escaped.
 *
 * <p>A file's first lines wait while they have no delimiter. They are titles if two lines with one
 * follow soon, and else the start of a file of one column.
 */
@Internal
public final class CsvLines implements LineHandler {
  private static final int MOST_TITLE_LINES = 20;

  private final Emitter emitter;
  private final BreakerSettings.Csv cut;
  private final CsvRows rows;
  private final CsvQuotes quotes;

  /** The unfinished row, or the lines that may be titles. */
  private final PendingEvent pending;

  /** What the file has shown its delimiter to be. */
  private char delimiter;

  private boolean declared;

  /** The delimiter of a waiting line, which is the header if another line has it too. */
  private char candidate;

  public CsvLines(Emitter emitter, BreakerSettings.Csv cut) {
    this.emitter = emitter;
    this.cut = cut;
    this.quotes = new CsvQuotes(cut.quote(), cut.escape());
    this.rows = new CsvRows(emitter, cut);
    this.pending = new PendingEvent(emitter, this::row);
  }

  @Override
  public void line(TextSpan line) {
    boolean startsRow = !inRow();
    if (startsRow && rows.awaitsHeader() && takesAboveHeader(line)) {
      return;
    }
    scan(line, true, delimiter());
    if (!startsRow || inRow()) {
      collect(line, true);
    } else if (!line.isBlank()) {
      row(line);
    }
  }

  @Override
  public void piece(TextSpan piece, boolean first, boolean last) {
    if (first && !inRow() && rows.awaitsHeader()) {
      stopWaiting(candidate);
    }
    scan(piece, last, delimiter());
    collect(piece, last);
  }

  /** Between lines: whether the last one left its row unfinished. */
  private boolean inRow() {
    return quotes.rowGoesOn();
  }

  /** Returns whether the line has been dealt with, or waits. */
  private boolean takesAboveHeader(TextSpan line) {
    if (candidate != CsvDelimiters.NONE && divides(candidate, line)) {
      stopWaiting(candidate);
      return rows.awaitsHeader() && takesAboveHeader(line);
    }
    if (!pending.isEmpty() && !canWait(line)) {
      stopWaiting(CsvDelimiters.NONE);
      return false;
    }
    if (line.isBlank()) {
      pending.addLine(line, true);
      return true;
    }
    char named = CsvDelimiters.declaredBy(line);
    if (named != CsvDelimiters.NONE && named != cut.quote() && pending.isEmpty()) {
      delimiter = named;
      declared = true;
      return true;
    }
    char found = dividing(line);
    boolean divided = found != CsvDelimiters.NONE;
    boolean isHeader = divided && (pending.isEmpty() || isDelimiterCertain());
    if (isHeader || !isWholeRow(line, divided ? found : delimiter())) {
      stopWaiting(divided ? found : candidate);
      return false;
    }
    candidate = divided ? found : candidate;
    pending.addLine(line, true);
    return true;
  }

  private boolean isDelimiterCertain() {
    return declared || cut.delimiter() != CsvDelimiters.NONE;
  }

  private char dividing(TextSpan line) {
    char known = isDelimiterCertain() ? delimiter() : delimiter;
    if (known != CsvDelimiters.NONE && divides(known, line)) {
      return known;
    }
    return isDelimiterCertain() ? CsvDelimiters.NONE : CsvDelimiters.commonest(line, cut.quote());
  }

  private boolean divides(char divider, TextSpan line) {
    return CsvDelimiters.count(line, divider, cut.quote()) > 0;
  }

  private boolean isWholeRow(TextSpan line, char divider) {
    scan(line, true, divider);
    boolean whole = !inRow();
    quotes.reset();
    return whole;
  }

  private boolean canWait(TextSpan line) {
    return line.linesBefore - pending.linesBefore() <= MOST_TITLE_LINES
        && line.position + (line.end - line.start) - pending.position() <= emitter.maxEventBytes();
  }

  /** The waiting lines are titles up to the first with this delimiter; without one, all rows. */
  private void stopWaiting(char found) {
    candidate = CsvDelimiters.NONE;
    boolean inTitles = found != CsvDelimiters.NONE;
    delimiter = inTitles ? found : delimiter;
    List<TextSpan> lines = new ArrayList<>();
    pending.end(all -> lines.addAll(copiedLines(all)));
    for (TextSpan line : lines) {
      inTitles = inTitles && !divides(found, line);
      if (inTitles) {
        rows.title(line);
      } else {
        row(line);
      }
    }
  }

  private static List<TextSpan> copiedLines(TextSpan all) {
    byte[] text = Arrays.copyOfRange(all.bytes, all.start, all.end);
    List<TextSpan> lines = new ArrayList<>();
    long linesBefore = all.linesBefore;
    for (int start = 0, end; start < text.length; start = end + 1) {
      end = Scan.until(text, start, text.length, '\n');
      lines.add(new TextSpan().set(text, start, end, all.position + start, linesBefore++));
    }
    lines.removeIf(TextSpan::isBlank);
    return lines;
  }

  private void row(TextSpan row) {
    rows.row(row, delimiter());
  }

  private char delimiter() {
    if (cut.delimiter() != CsvDelimiters.NONE) {
      return cut.delimiter();
    }
    return delimiter == CsvDelimiters.NONE ? ',' : delimiter;
  }

  private void collect(TextSpan text, boolean endsLine) {
    pending.addLine(text, endsLine);
    if (pending.isTooLong()) {
      rows.skipUnreadableRow();
    }
    if (endsLine && !inRow()) {
      pending.end();
    }
  }

  /** Follows the quotes and escapes. */
  private void scan(TextSpan text, boolean endsLine, char divider) {
    quotes.skip(text.bytes, text.start, text.end, divider, endsLine);
  }

  @Override
  public void flush(boolean last) {
    if (inRow()) {
      String cause = quotes.unfinished();
      pending.end(row -> emitter.malformed(row, "invalid CSV: " + cause));
      quotes.reset();
    } else {
      // A title and a header are an export without rows. More lines are one column.
      stopWaiting(last && pending.filledLines() > 2 ? CsvDelimiters.NONE : candidate);
    }
  }

  @Override
  public long held() {
    return pending.held();
  }

  @Override
  public void state(StageState state) {
    delimiter = (char) state.count(delimiter);
    declared = state.flag(declared);
    candidate = (char) state.count(candidate);
    quotes.state(state);
    pending.state(state);
    rows.state(state);
  }
}
