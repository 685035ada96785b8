package io.github.flinkgrok.benchmarks.matcher;

import static io.github.flinkgrok.benchmarks.Table.number;
import static io.github.flinkgrok.benchmarks.Table.ratio;

import io.github.flinkgrok.benchmarks.Jmh;
import io.github.flinkgrok.benchmarks.Table;
import java.io.IOException;
import java.util.List;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.RunnerException;

/** Every engine on every workload, and the cost of compiling. */
public final class MatcherSuite {
  private record PerLine(double nanos, double allocatedBytes) {}

  private MatcherSuite() {}

  public static List<Table> run() throws IOException, RunnerException {
    Table matching =
        new Table(
            "Workload",
            "flink-grok (ns per line)",
            "java.util.regex",
            "Joni",
            "java-grok",
            "Speed-up over the fastest",
            "flink-grok's bytes allocated per line");
    Table compiling =
        new Table("Expression", "Compiling (ms)", "Lines that Joni matches in that time");
    List<Workload> workloads = Workload.all();
    double logSum = 0;
    for (Workload workload : workloads) {
      PerLine ours = measure(workload, Engine.FLINK_GROK);
      double jdk = measure(workload, Engine.JDK).nanos();
      double joni = measure(workload, Engine.JONI).nanos();
      double javaGrok = measure(workload, Engine.JAVA_GROK).nanos();
      double speedUp = Math.min(jdk, Math.min(joni, javaGrok)) / ours.nanos();
      logSum += Math.log(speedUp);
      matching.row(
          workload.name(),
          number(ours.nanos(), 0),
          number(jdk, 0),
          number(joni, 0),
          number(javaGrok, 0),
          ratio(speedUp),
          number(ours.allocatedBytes(), 2));
      if (workload.name().equals("access")) {
        double nanos = Jmh.run(Jmh.of(CompileBenchmark.class)).getPrimaryResult().getScore();
        compiling.row(
            "`" + workload.expression() + "`", number(nanos / 1e6, 1), number(nanos / joni, 0));
      }
    }
    matching.row("Geometric mean", "", "", "", "", ratio(Math.exp(logSum / workloads.size())), "");
    return List.of(matching, compiling);
  }

  private static PerLine measure(Workload workload, Engine engine) throws RunnerException {
    RunResult result =
        Jmh.run(
            Jmh.of(MatchBenchmark.class)
                .param("workload", workload.name())
                .param("engine", engine.name())
                .addProfiler(GCProfiler.class));
    int lines = workload.lines().size();
    return new PerLine(
        result.getPrimaryResult().getScore() / lines,
        Jmh.secondary(result, "gc.alloc.rate.norm") / lines);
  }
}
