package io.github.flinkgrok.benchmarks.steps;

import static io.github.flinkgrok.benchmarks.Table.number;
import static io.github.flinkgrok.benchmarks.Table.ratio;

import io.github.flinkgrok.benchmarks.Jmh;
import io.github.flinkgrok.benchmarks.Table;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** The logfmt parser beside a regex for pairs, and three steps beside java-grok. */
public final class StepsSuite {
  private StepsSuite() {}

  public static List<Table> run() throws RunnerException {
    Table table = new Table("Line to row", "flink-grok (ns per line)", "Peer", "Ratio");
    compare(table, "`logfmt`, beside a `_NAME_n` regex", Approach.LOGFMT, Approach.PAIR_REGEX);
    compare(
        table,
        "Syslog, a conditional pattern and pairs, beside java-grok and a splitter",
        Approach.STEPS,
        Approach.JAVA_GROK);
    return List.of(table);
  }

  private static void compare(Table table, String label, Approach ours, Approach peer)
      throws RunnerException {
    double own = nanosPerLine(ours);
    double other = nanosPerLine(peer);
    table.row(label, number(own, 0), number(other, 0), ratio(other / own));
  }

  private static double nanosPerLine(Approach approach) throws RunnerException {
    return Jmh.median(Jmh.run(Jmh.of(StepsBenchmark.class).param("approach", approach.name())));
  }
}
