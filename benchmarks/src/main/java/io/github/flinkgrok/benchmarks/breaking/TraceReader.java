package io.github.flinkgrok.benchmarks.breaking;

import io.github.flinkgrok.benchmarks.job.Totals;
import java.util.Map;
import java.util.concurrent.Callable;

/** The ways to turn a {@link JavaLog} into rows of a time and four strings. */
public enum TraceReader {
  STARTS_WITH("`starts-with` and extraction"),
  /** A second pattern makes rows of a trace's lines, which would be slower as rejects. */
  LINE("`line` and extraction"),
  JAVA_GROK("A `BufferedReader` that joins lines, and java-grok");

  static final String PATTERN =
      "^%{TIMESTAMP_ISO8601:ts} %{LOGLEVEL:level} +\\[%{DATA:thread}\\] %{JAVACLASS:logger} -"
          + " %{GREEDYDATA:message}";

  final String label;

  TraceReader(String label) {
    this.label = label;
  }

  /** Compiles the expressions, and gives what reads the log once. */
  public Callable<Totals> pass(JavaLog log) {
    return switch (this) {
      case STARTS_WITH ->
          ours(
              log,
              Map.of(
                  "grok.breaker", "starts-with",
                  "grok.breaker.starts-with", "%{TIMESTAMP_ISO8601}",
                  "grok.pattern", PATTERN));
      case LINE ->
          ours(log, Map.of("grok.pattern", PATTERN, "grok.pattern.2", "%{GREEDYDATA:message}"));
      case JAVA_GROK -> new JavaGrokJoiner(log.file());
    };
  }

  public Totals expected(JavaLog log) {
    return this == LINE ? log.lines() : log.events();
  }

  private static Callable<Totals> ours(JavaLog log, Map<String, String> options) {
    FileRows rows =
        new FileRows(
            options,
            "ts TIMESTAMP_LTZ(3), level STRING, thread STRING, logger STRING, message STRING",
            row ->
                (row.isNullAt(0) ? 0 : row.getTimestamp(0, 3).getMillisecond())
                    + FileRows.textBytes(row, 4));
    return () -> rows.read(log.file());
  }
}
