package io.github.flinkgrok.benchmarks.tools;

import static io.github.flinkgrok.benchmarks.Table.number;
import static io.github.flinkgrok.benchmarks.Table.ratio;

import io.github.flinkgrok.benchmarks.Jmh;
import io.github.flinkgrok.benchmarks.Table;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** The {@code grok} format beside DuckDB, and on gzip beside unpacking alone. */
public final class ToolSuite {
  private ToolSuite() {}

  public static List<Table> run() throws RunnerException {
    Table table = new Table("Input, and the peer", "Wall time (s)", "The peer's (s)", "Speed");
    row(table, "Plain; DuckDB's `regexp_extract`", Tool.GROK, Tool.DUCKDB);
    row(table, "gzip; `zcat`, which parses nothing", Tool.GROK_ON_GZIP, Tool.ZCAT);
    return List.of(table);
  }

  private static void row(Table table, String label, Tool tool, Tool peer) throws RunnerException {
    double ours = seconds(tool);
    double theirs = seconds(peer);
    table.row(label, number(ours, 2), number(theirs, 2), ratio(theirs / ours));
  }

  private static double seconds(Tool tool) throws RunnerException {
    return Jmh.median(Jmh.run(Jmh.of(ToolBenchmark.class).param("tool", tool.name())));
  }
}
