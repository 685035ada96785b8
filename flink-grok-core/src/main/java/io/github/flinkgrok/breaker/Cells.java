package io.github.flinkgrok.breaker;

import io.github.flinkgrok.decode.Scan;
import io.github.flinkgrok.event.Fields;

/** The values of a delimited row, as nameless fields. */
final class Cells {
  private Cells() {}

  /** Adds a view of the text before, between and after the delimiters. */
  static void split(byte[] bytes, int start, int end, int delimiter, Fields cells) {
    for (int cell = start; cell <= end; ) {
      int cellEnd = Scan.indexOf(bytes, cell, end, delimiter);
      cells.add("", bytes, cell, cellEnd);
      cell = cellEnd + 1;
    }
  }
}
