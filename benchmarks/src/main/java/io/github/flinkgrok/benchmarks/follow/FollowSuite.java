package io.github.flinkgrok.benchmarks.follow;

import static io.github.flinkgrok.benchmarks.Table.number;
import static io.github.flinkgrok.benchmarks.Table.ratio;

import io.github.flinkgrok.benchmarks.Jmh;
import io.github.flinkgrok.benchmarks.Table;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.RunnerException;

/** The three tables on following live files. */
public final class FollowSuite {
  private FollowSuite() {}

  public static List<Table> run() throws RunnerException {
    return List.of(delays(), polls(), catchingUp());
  }

  private static Table delays() throws RunnerException {
    Table table =
        new Table(
            "Growing files", "Median delay (poll intervals)", "Longest delay", "Most open files");
    for (int files : List.of(1, 1000)) {
      RunResult result =
          Jmh.run(
              Jmh.of(DelayBenchmark.class)
                  .param("files", String.valueOf(files))
                  .addProfiler(OpenFiles.class));
      table.row(
          number(files, 0),
          number(Jmh.median(result) / DelayBenchmark.POLL_MILLIS, 2),
          number(
              result.getPrimaryResult().getStatistics().getMax() / DelayBenchmark.POLL_MILLIS, 2),
          number(Jmh.secondary(result, OpenFiles.LABEL), 0));
    }
    return table;
  }

  private static Table polls() throws RunnerException {
    Table table = new Table("Every file is", "2,000 files (ms per poll)", "20,000 files", "Ratio");
    for (PollBenchmark.Change change : PollBenchmark.Change.values()) {
      double few = poll(change, 2000);
      double many = poll(change, 20_000);
      String label =
          change == PollBenchmark.Change.NONE
              ? "unchanged"
              : change.name().toLowerCase(Locale.ROOT);
      table.row(label, number(few, 1), number(many, 1), ratio(many / few));
    }
    return table;
  }

  /**
   * Both sizes see as many files before they are measured, so that the JIT has done the same work.
   */
  private static double poll(PollBenchmark.Change change, int files) throws RunnerException {
    return Jmh.median(
        Jmh.run(
            Jmh.of(PollBenchmark.class)
                .param("change", change.name())
                .param("files", String.valueOf(files))
                .warmupIterations(160_000 / files)));
  }

  private static Table catchingUp() throws RunnerException {
    double bounded = Jmh.median(Jmh.run(Jmh.of(CatchUpBenchmark.class).param("pollMillis", "0")));
    double followed =
        Jmh.median(Jmh.run(Jmh.of(CatchUpBenchmark.class).param("pollMillis", "1000")));
    Table table = new Table("500 MB of access log", "Wall time (s)", "Speed, to a bounded read's");
    table.row("A bounded read", number(bounded, 2), ratio(1));
    table.row("Followed", number(followed, 2), ratio(bounded / followed));
    return table;
  }
}
