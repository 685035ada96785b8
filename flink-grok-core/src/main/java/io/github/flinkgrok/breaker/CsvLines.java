package io.github.flinkgrok.breaker;

import io.github.flinkgrok.decode.State;
import io.github.flinkgrok.regex.text.Scan;

/** Joins the lines of a CSV row, which goes on while a quoted value is open. */
final class CsvLines implements LineHandler {
  private static final String USUAL_DELIMITERS = ",;\t|";

  private final Emitter emitter;
  private final Cut.Csv cut;
  private final CsvRows rows;
  private final PendingEvent pending;
  private char delimiter;
  private boolean inQuotes;
  private boolean escaped;

  /** Whether a quote is plain text here: not at a value's start, nor the second of a pair. */
  private boolean inBareValue;

  CsvLines(Emitter emitter, Cut.Csv cut) {
    this.emitter = emitter;
    this.cut = cut;
    this.rows = new CsvRows(emitter, cut);
    this.pending = new PendingEvent(emitter, row -> rows.row(row, delimiter));
  }

  @Override
  public void line(Span line) {
    if (scan(line, true) && pending.isEmpty()) {
      if (!line.isBlank()) {
        rows.row(line, delimiter);
      }
    } else {
      collect(line, true);
    }
  }

  @Override
  public void piece(Span piece, boolean first, boolean last) {
    scan(piece, last);
    collect(piece, last);
  }

  private void collect(Span text, boolean endsLine) {
    pending.addLine(text, endsLine);
    if (pending.isTooLong()) {
      rows.skipUnreadableRow();
    }
    if (endsLine && !inQuotes) {
      pending.end();
    }
  }

  /** Follows the quotes, and returns whether none is open. */
  private boolean scan(Span text, boolean endsLine) {
    if (delimiter == 0 || (rows.names().isEmpty() && pending.isEmpty())) {
      delimiter = cut.delimiter() != 0 ? cut.delimiter() : usualDelimiter(text);
    }
    boolean plain =
        endsLine && Scan.until(text.bytes, text.start, text.end, cut.quote()) == text.end;
    for (int i = plain ? text.end : text.start; i < text.end; i++) {
      byte next = text.bytes[i];
      if (escaped || (cut.hasEscape() && next == cut.escape())) {
        escaped = !escaped;
        inBareValue = !inQuotes;
      } else if (next == cut.quote() && !inBareValue) {
        inQuotes = !inQuotes;
      } else if (!inQuotes) {
        inBareValue = next != delimiter;
      }
    }
    if (endsLine) {
      inBareValue = escaped = false;
    }
    return !inQuotes;
  }

  /** Spreadsheets write semicolons or tabs by locale, which would read as one column of nothing. */
  private char usualDelimiter(Span header) {
    char best = ',';
    int most = 0;
    for (int d = 0; d < USUAL_DELIMITERS.length() && !header.isBlank(); d++) {
      int count = 0;
      boolean quoted = false;
      for (int i = header.start; i < header.end; i++) {
        quoted ^= header.bytes[i] == cut.quote();
        count += !quoted && header.bytes[i] == USUAL_DELIMITERS.charAt(d) ? 1 : 0;
      }
      if (count > most) {
        most = count;
        best = USUAL_DELIMITERS.charAt(d);
      }
    }
    return best;
  }

  @Override
  public void flush(boolean last) {
    pending.end(row -> emitter.malformed(row, "invalid CSV: a quoted value is never closed"));
    inQuotes = false;
  }

  @Override
  public long held() {
    return pending.held();
  }

  @Override
  public void state(State state) {
    delimiter = (char) state.count(delimiter);
    inQuotes = state.flag(inQuotes);
    escaped = state.flag(escaped);
    inBareValue = state.flag(inBareValue);
    pending.state(state);
    rows.state(state);
  }
}
