package io.github.flinkgrok.benchmarks.matcher;

import static io.github.flinkgrok.benchmarks.Table.number;
import static io.github.flinkgrok.benchmarks.Table.ratio;

import io.github.flinkgrok.benchmarks.Jmh;
import io.github.flinkgrok.benchmarks.Table;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;

/** A long list of patterns beside a single one. */
public final class ListSuite {
  private ListSuite() {}

  public static List<Table> run() throws RunnerException {
    Table table =
        new Table(
            "Patterns",
            "One (ns per line)",
            "A list of " + ListShape.KINDS,
            "Ratio",
            "One, in the first second",
            "The list, likewise",
            "Ratio");
    for (ListShape shape : ListShape.values()) {
      double one = nanosPerLine(list(shape, 1));
      double all = nanosPerLine(list(shape, ListShape.KINDS));
      double oneAtFirst = nanosPerLine(firstSecond(list(shape, 1)));
      double allAtFirst = nanosPerLine(firstSecond(list(shape, ListShape.KINDS)));
      table.row(
          shape.label,
          number(one, 0),
          number(all, 0),
          ratio(all / one),
          number(oneAtFirst, 0),
          number(allAtFirst, 0),
          ratio(allAtFirst / oneAtFirst));
    }
    return List.of(table);
  }

  private static ChainedOptionsBuilder list(ListShape shape, int patterns) {
    return Jmh.of(ListBenchmark.class)
        .param("shape", shape.name())
        .param("patterns", String.valueOf(patterns));
  }

  private static ChainedOptionsBuilder firstSecond(ChainedOptionsBuilder list) {
    return list.warmupIterations(0).measurementIterations(1).forks(3);
  }

  private static double nanosPerLine(ChainedOptionsBuilder list) throws RunnerException {
    return Jmh.median(Jmh.run(list));
  }
}
