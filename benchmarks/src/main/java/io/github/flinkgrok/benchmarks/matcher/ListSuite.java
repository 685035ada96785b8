package io.github.flinkgrok.benchmarks.matcher;

import static io.github.flinkgrok.benchmarks.Table.number;
import static io.github.flinkgrok.benchmarks.Table.ratio;

import io.github.flinkgrok.benchmarks.Jmh;
import io.github.flinkgrok.benchmarks.Table;
import java.util.List;
import org.openjdk.jmh.runner.RunnerException;

/** A long list of patterns beside a single one. */
public final class ListSuite {
  private ListSuite() {}

  public static List<Table> run() throws RunnerException {
    Table table =
        new Table("Patterns", "One (ns per line)", "A list of " + ListShape.KINDS, "Ratio");
    for (ListShape shape : ListShape.values()) {
      double one = nanosPerLine(shape, 1);
      double all = nanosPerLine(shape, ListShape.KINDS);
      table.row(shape.label, number(one, 0), number(all, 0), ratio(all / one));
    }
    return List.of(table);
  }

  private static double nanosPerLine(ListShape shape, int patterns) throws RunnerException {
    return Jmh.run(
            Jmh.of(ListBenchmark.class)
                .param("shape", shape.name())
                .param("patterns", String.valueOf(patterns)))
        .getPrimaryResult()
        .getScore();
  }
}
