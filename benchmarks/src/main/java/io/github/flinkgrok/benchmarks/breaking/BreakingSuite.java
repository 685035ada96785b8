package io.github.flinkgrok.benchmarks.breaking;

import static io.github.flinkgrok.benchmarks.Table.number;
import static io.github.flinkgrok.benchmarks.Table.ratio;

import io.github.flinkgrok.benchmarks.Jmh;
import io.github.flinkgrok.benchmarks.Table;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;

/** The readers of a Java log side by side, and ours on one long line of two sizes. */
public final class BreakingSuite {
  private BreakingSuite() {}

  public static List<Table> run() throws RunnerException {
    return List.of(traces(), longLines());
  }

  private static Table traces() throws RunnerException {
    Table table = new Table("Java log with traces", "MB per second", "`starts-with`, to this");
    double ours = megabytesPerSecond(TraceReader.STARTS_WITH);
    for (TraceReader reader : TraceReader.values()) {
      double speed = reader == TraceReader.STARTS_WITH ? ours : megabytesPerSecond(reader);
      table.row(reader.label, number(speed, 0), ratio(ours / speed));
    }
    return table;
  }

  private static Table longLines() throws RunnerException {
    Table table = new Table("In a heap of 256 MB", "100 MB (s)", "1 GB (s)", "1 GB, to 100 MB");
    for (OneLongLine input : OneLongLine.values()) {
      double small = seconds(input, 100);
      double large = seconds(input, 1000);
      table.row(input.label, number(small, 2), number(large, 2), ratio(large / small));
    }
    return table;
  }

  private static double megabytesPerSecond(TraceReader reader) throws RunnerException {
    return TraceBenchmark.MEGABYTES
        / seconds(Jmh.of(TraceBenchmark.class).param("reader", reader.name()));
  }

  private static double seconds(OneLongLine input, int megabytes) throws RunnerException {
    return seconds(
        Jmh.of(LongLineBenchmark.class)
            .param("input", input.name())
            .param("megabytes", String.valueOf(megabytes)));
  }

  private static double seconds(ChainedOptionsBuilder benchmark) throws RunnerException {
    return Jmh.run(benchmark).getPrimaryResult().getScore();
  }
}
