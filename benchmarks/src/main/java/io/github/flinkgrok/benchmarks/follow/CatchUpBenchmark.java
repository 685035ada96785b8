package io.github.flinkgrok.benchmarks.follow;

import io.github.flinkgrok.benchmarks.Logs;
import io.github.flinkgrok.benchmarks.job.Cluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** From planning to the last row of one large file, read once or followed. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 3)
@Measurement(iterations = 7)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xms1g", "-Xmx1g", "--add-opens=java.base/java.util=ALL-UNNAMED"})
public class CatchUpBenchmark {
  @Param({"0", "1000"})
  public int pollMillis;

  private Path file;
  private long rows;

  @Setup
  public void writeLog() throws IOException {
    List<String> lines = Logs.access();
    file = Files.createTempFile("access", ".log");
    rows = (long) lines.size() * Logs.repeat(lines, 500_000_000L, file);
  }

  @Benchmark
  public void run() throws Exception {
    try (FollowingJob job = new FollowingJob(file, pollMillis)) {
      job.awaitRows(rows);
    }
  }

  @TearDown
  public void cleanUp() throws Exception {
    Cluster.stop();
    Files.delete(file);
  }
}
