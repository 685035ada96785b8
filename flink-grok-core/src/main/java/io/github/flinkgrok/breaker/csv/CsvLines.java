package io.github.flinkgrok.breaker.csv;

import io.github.flinkgrok.breaker.settings.BreakerSettings;
import io.github.flinkgrok.breaker.text.Emitter;
import io.github.flinkgrok.breaker.text.LineHandler;
import io.github.flinkgrok.breaker.text.PendingEvent;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.regex.text.Scan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Joins the lines of a CSV row, which goes on while a quoted value is open or its line end is
 * escaped. A file's first lines wait until the {@link HeaderSearch} can tell its header.
 */
@Internal
public final class CsvLines implements LineHandler {
  private static final int MOST_TITLE_LINES = 20;

  private final Emitter emitter;
  private final BreakerSettings.Csv settings;
  private final HeaderSearch search;
  private final CsvRows rows;
  private final CsvQuotes quotes;

  /** The unfinished row, or the lines that wait for the header. */
  private final PendingEvent pending;

  /** The delimiter of the header, or the one that a {@code sep=} line has named. */
  private char fileDelimiter;

  private boolean namedByFile;

  public CsvLines(Emitter emitter, BreakerSettings.Csv settings) {
    this.emitter = emitter;
    this.settings = settings;
    this.search = new HeaderSearch(settings, emitter.wantedFields());
    this.quotes = new CsvQuotes(settings.quote(), settings.escape());
    this.rows = new CsvRows(emitter, settings);
    this.pending = new PendingEvent(emitter, this::row);
  }

  @Override
  public void line(TextSpan line) {
    boolean startsRow = !quotes.rowGoesOn();
    if (startsRow && rows.awaitsHeader() && takesAboveHeader(line)) {
      return;
    }
    quotes.skip(line.bytes, line.start, line.end, delimiter(), true);
    if (!startsRow || quotes.rowGoesOn()) {
      collect(line, true);
    } else if (!line.isBlank()) {
      row(line);
    }
  }

  @Override
  public void piece(TextSpan piece, boolean first, boolean last) {
    if (first && !quotes.rowGoesOn() && rows.awaitsHeader()) {
      stopWaiting(piece);
    }
    quotes.skip(piece.bytes, piece.start, piece.end, delimiter(), last);
    collect(piece, last);
  }

  /** Returns whether the line waits, or was {@code sep=}. */
  private boolean takesAboveHeader(TextSpan line) {
    char named = CsvDelimiters.declaredBy(line);
    if (named != CsvDelimiters.NONE && named != settings.quote() && pending.isEmpty()) {
      fileDelimiter = named;
      namedByFile = true;
      return true;
    }
    boolean blank = search.isBlankRow(line, known());
    if (blank && pending.isEmpty()) {
      return true;
    }
    if (canWait(line) && (blank || (!search.endsAt(line, known()) && isWholeRow(line)))) {
      pending.addLine(line, true);
      return true;
    }
    stopWaiting(line);
    return false;
  }

  private boolean canWait(TextSpan line) {
    long end = line.position + (line.end - line.start);
    return pending.isEmpty()
        ? line.end - line.start <= emitter.maxEventBytes()
        : line.linesBefore - pending.linesBefore() < MOST_TITLE_LINES
            && end - pending.position() <= emitter.maxEventBytes();
  }

  private boolean isWholeRow(TextSpan line) {
    char delimiter = CsvDelimiters.orComma(search.delimiterOf(line, known()));
    quotes.skip(line.bytes, line.start, line.end, delimiter, true);
    boolean whole = !quotes.rowGoesOn();
    quotes.reset();
    return whole;
  }

  /**
   * Finds the header among the waiting lines and the next, and passes the waiting ones on.
   *
   * @param next null at a flush
   */
  private void stopWaiting(@Nullable TextSpan next) {
    List<TextSpan> lines = new ArrayList<>();
    pending.end(all -> lines.addAll(copiedLines(all)));
    lines.removeIf(line -> search.isBlankRow(line, known()));
    int waiting = lines.size();
    if (next != null) {
      lines.add(next);
    }
    if (lines.isEmpty()) {
      return;
    }
    int header = search.indexOfHeader(lines, known());
    fileDelimiter = search.delimiterOf(lines.get(header), known());
    for (int i = 0; i < waiting; i++) {
      if (i < header) {
        String names = Messages.quote(lines.get(header).text());
        emitter.malformed(lines.get(i), "a title above the header " + names);
      } else {
        row(lines.get(i));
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
    return lines;
  }

  private void row(TextSpan row) {
    rows.row(row, delimiter(), known() != CsvDelimiters.NONE);
  }

  /** The delimiter that an option or a {@code sep=} line names, if any. */
  private char known() {
    boolean unset = settings.delimiter() == CsvDelimiters.NONE;
    return unset && namedByFile ? fileDelimiter : settings.delimiter();
  }

  private char delimiter() {
    return known() != CsvDelimiters.NONE ? known() : CsvDelimiters.orComma(fileDelimiter);
  }

  private void collect(TextSpan text, boolean endsLine) {
    pending.addLine(text, endsLine);
    if (pending.isTooLong()) {
      rows.skipUnreadableRow();
    }
    if (endsLine && !quotes.rowGoesOn()) {
      pending.end();
    }
  }

  @Override
  public void flush(boolean last) {
    if (quotes.rowGoesOn()) {
      pending.end(row -> emitter.malformed(row, "invalid CSV: " + quotes.unfinished()));
      quotes.reset();
    } else {
      stopWaiting(null);
    }
  }

  @Override
  public long held() {
    return pending.held();
  }

  @Override
  public void state(StageState state) {
    fileDelimiter = (char) state.count(fileDelimiter);
    namedByFile = state.flag(namedByFile);
    // Version 1 also had the delimiter of a waiting line that it took for the header.
    char ofWaitingLine = state.version() == 1 ? (char) state.count(0) : CsvDelimiters.NONE;
    if (ofWaitingLine != CsvDelimiters.NONE) {
      fileDelimiter = ofWaitingLine;
      namedByFile = true;
    }
    quotes.state(state);
    pending.state(state);
    rows.state(state);
  }
}
