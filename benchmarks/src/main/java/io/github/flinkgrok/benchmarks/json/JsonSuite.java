package io.github.flinkgrok.benchmarks.json;

import static io.github.flinkgrok.benchmarks.Table.number;
import static io.github.flinkgrok.benchmarks.Table.ratio;

import io.github.flinkgrok.benchmarks.CpuTime;
import io.github.flinkgrok.benchmarks.Jmh;
import io.github.flinkgrok.benchmarks.Table;
import java.util.List;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.RunnerException;

/** The {@code grok} format on JSON, beside Flink's own formats on the same file. */
public final class JsonSuite {
  private JsonSuite() {}

  public static List<Table> run() throws RunnerException {
    Table table =
        new Table("Input", "Peer", "Wall time (s)", "The peer's (s)", "Speed", "By CPU time");
    row(
        table,
        "Access lines in a shipper's JSON",
        "`raw`",
        JsonJob.SHIPPED_GROK,
        JsonJob.SHIPPED_RAW);
    row(table, "JSON lines, nine typed columns", "`json`", JsonJob.LINES_GROK, JsonJob.LINES_FLINK);
    return List.of(table);
  }

  private static void row(Table table, String input, String format, JsonJob job, JsonJob peer)
      throws RunnerException {
    RunResult ours = measure(job);
    RunResult theirs = measure(peer);
    table.row(
        input,
        format,
        number(Jmh.median(ours), 2),
        number(Jmh.median(theirs), 2),
        ratio(Jmh.median(theirs) / Jmh.median(ours)),
        ratio(Jmh.median(theirs, CpuTime.LABEL) / Jmh.median(ours, CpuTime.LABEL)));
  }

  private static RunResult measure(JsonJob job) throws RunnerException {
    return Jmh.run(Jmh.of(JsonBenchmark.class).param("job", job.name()).addProfiler(CpuTime.class));
  }
}
