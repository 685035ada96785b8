package io.github.flinkgrok.benchmarks.breaking;

import io.github.flinkgrok.benchmarks.job.Totals;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A file without a line end, which a reader that holds a whole line or document cannot read. */
public enum OneLongLine {
  /** Each element is a row. The sum is that of their numbers. */
  JSON_ARRAY("A JSON array"),
  /** Each mebibyte is a {@code too-long} reject. The sum is that of their sizes. */
  TEXT("Text without a line end");

  private static final long PIECE_BYTES = 1 << 20;

  final String label;

  OneLongLine(String label) {
    this.label = label;
  }

  /** Writes at least so many bytes, and says what reading them must give. */
  public Totals write(Path file, long bytes) throws IOException {
    long elements = 0;
    try (Writer out = Files.newBufferedWriter(file)) {
      out.write('[');
      for (long written = 0; written < bytes; elements++) {
        String element = (elements == 0 ? "" : ",") + element(elements);
        out.write(element);
        written += element.length();
      }
      out.write(']');
    }
    long size = Files.size(file);
    return this == JSON_ARRAY
        ? new Totals(elements, elements * (elements - 1) / 2)
        : new Totals((size + PIECE_BYTES - 1) / PIECE_BYTES, size);
  }

  public Totals read(Path file) throws IOException {
    FileRows rows =
        this == JSON_ARRAY
            ? new FileRows(
                Map.of("grok.breaker", "json-array"),
                "n BIGINT, `time` TIMESTAMP_LTZ(3), action STRING, `user.name` STRING",
                row -> row.getLong(0))
            : new FileRows(Map.of(), "_unmatched_rows STRING", row -> FileRows.textBytes(row, 0));
    return rows.read(file);
  }

  private static String element(long number) {
    return "{\"n\":"
        + number
        + ",\"time\":\"2026-03-02T10:20:"
        + (10 + number % 50)
        + "Z\",\"action\":\"GetObject\",\"user\":{\"name\":\"user-"
        + number % 997
        + "\",\"groups\":[\"staff\",\"ops\"]},\"agent\":\"client/2.4 \\\"beta\\\" [linux]\"}";
  }
}
