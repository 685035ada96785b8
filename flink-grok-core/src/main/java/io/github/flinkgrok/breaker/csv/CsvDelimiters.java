package io.github.flinkgrok.breaker.csv;

import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.regex.text.Scan;

/** Finds the delimiter of a CSV file, since spreadsheets write semicolons or tabs by locale. */
final class CsvDelimiters {
  static final char NONE = 0;

  /** The first wins a tie: a name holds a comma more often than a tab or a semicolon. */
  private static final String USUAL = "\t;,|";

  private static final String DECLARATION = "sep=";

  private CsvDelimiters() {}

  /** The character that Excel's line {@code sep=;} names, if this is such a line. */
  static char declaredBy(TextSpan line) {
    boolean declares =
        line.end - line.start == DECLARATION.length() + 1
            && Scan.startsWith(line.bytes, line.start, line.end, DECLARATION);
    return declares && line.bytes[line.end - 1] > 0 ? (char) line.bytes[line.end - 1] : NONE;
  }

  /** The usual delimiter that a line has most of, or {@link #NONE} if it is one value. */
  static char commonest(TextSpan line, char quote) {
    TextSpan text = new TextSpan().set(line.bytes, line.start, line.end, 0, 0);
    if (text.end > text.start && text.bytes[text.end - 1] == '\t') {
      text.end--; // One tab may trail a line of any delimiter.
    }
    char best = NONE;
    int most = 0;
    for (int i = 0; i < USUAL.length(); i++) {
      int count = count(text, USUAL.charAt(i), quote);
      if (count > most) {
        most = count;
        best = USUAL.charAt(i);
      }
    }
    return best;
  }

  /** Counts outside quotes. One that opens no value, as in 5" disk, is plain text. */
  static int count(TextSpan line, char delimiter, char quote) {
    int count = 0;
    boolean quoted = false;
    boolean inValue = false;
    for (int i = line.start; i < line.end; i++) {
      byte next = line.bytes[i];
      if (next == quote && !inValue) {
        quoted = !quoted;
      } else if (!quoted) {
        count += next == delimiter ? 1 : 0;
        inValue = next != delimiter && USUAL.indexOf(next) < 0 && (inValue || next != ' ');
      }
    }
    return count;
  }
}
