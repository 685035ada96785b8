package io.github.flinkgrok.benchmarks.job;

import static io.github.flinkgrok.benchmarks.Table.number;
import static io.github.flinkgrok.benchmarks.Table.ratio;

import io.github.flinkgrok.benchmarks.CpuTime;
import io.github.flinkgrok.benchmarks.Jmh;
import io.github.flinkgrok.benchmarks.Table;
import io.github.flinkgrok.files.FileOptions;
import io.github.flinkgrok.grok.PatternLibrary;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.configuration.Configuration;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.RunnerException;

/** One large file with one reader and with two. The property {@code megabytes} sets its size. */
public final class FilesSuite {
  private static final FileOptions DEFAULTS =
      FileOptions.read(
          new Configuration().set(FileOptions.PATH, "access.log"), PatternLibrary.EMPTY);

  private FilesSuite() {}

  public static List<Table> run() throws RunnerException {
    Table table =
        new Table(
            "Parallelism",
            "Splits",
            "Largest split (MB)",
            "Readers' shares of the rows",
            "Wall time (s)",
            "CPU time (s)",
            "Speed-up");
    RunResult serial = measure(1);
    row(table, 1, serial, serial);
    row(table, 2, measure(2), serial);
    return List.of(table);
  }

  private static void row(Table table, int readers, RunResult result, RunResult serial) {
    long size = Math.round(Jmh.secondary(result, Division.FILE_BYTES));
    long split = DEFAULTS.rangeBytes(size, readers);
    double wall = result.getPrimaryResult().getScore();
    table.row(
        String.valueOf(readers),
        String.valueOf((size + split - 1) / split),
        number(split / 1e6, 1),
        IntStream.range(0, readers)
            .mapToObj(rank -> number(Jmh.secondary(result, Division.share(rank)), 1) + "%")
            .collect(Collectors.joining(", ")),
        number(wall, 2),
        number(Jmh.secondary(result, CpuTime.LABEL), 2),
        ratio(serial.getPrimaryResult().getScore() / wall));
  }

  private static RunResult measure(int parallelism) throws RunnerException {
    return Jmh.run(
        Jmh.of(FilesBenchmark.class)
            .param("parallelism", String.valueOf(parallelism))
            .param("megabytes", System.getProperty("megabytes", "1000"))
            .addProfiler(CpuTime.class)
            .addProfiler(Division.class));
  }
}
