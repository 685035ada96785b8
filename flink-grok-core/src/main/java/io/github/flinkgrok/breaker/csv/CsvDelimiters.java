package io.github.flinkgrok.breaker.csv;

import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.regex.text.Scan;
import java.util.Arrays;

/** Finds the delimiter of a CSV file, since spreadsheets write semicolons or tabs by locale. */
final class CsvDelimiters {
  static final char NONE = 0;

  /** The first wins a tie: a name holds a comma more often than a tab or a semicolon. */
  static final String USUAL = "\t;,|";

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
    // One tab may trail a line of any delimiter.
    int end = line.end > line.start && line.bytes[line.end - 1] == '\t' ? line.end - 1 : line.end;
    // A quoted value may begin after any of them, so scan a copy in which all are commas.
    byte[] commas = Arrays.copyOfRange(line.bytes, line.start, end);
    for (int i = 0; i < commas.length; i++) {
      commas[i] = commas[i] != quote && USUAL.indexOf(commas[i]) >= 0 ? (byte) ',' : commas[i];
    }
    int[] counts = new int[USUAL.length()];
    CsvQuotes quotes = new CsvQuotes(quote, quote);
    for (int i = 0;
        (i = quotes.nextDelimiter(commas, i, commas.length, ',')) < commas.length;
        i++) {
      counts[USUAL.indexOf(line.bytes[line.start + i])]++;
    }
    int best = 0;
    for (int i = 1; i < counts.length; i++) {
      best = counts[i] > counts[best] ? i : best;
    }
    return counts[best] == 0 ? NONE : USUAL.charAt(best);
  }

  static char orComma(char delimiter) {
    return delimiter == NONE ? ',' : delimiter;
  }
}
