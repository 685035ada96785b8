package io.github.flinkgrok.benchmarks.json;

import io.github.flinkgrok.benchmarks.Jmh;
import io.github.flinkgrok.benchmarks.Logs;
import io.github.flinkgrok.benchmarks.job.Cluster;
import io.github.flinkgrok.benchmarks.job.Totals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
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

/** One whole job over a repeated JSON log: planning, submitting and reading. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 3)
@Measurement(iterations = 3)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xms1g", "-Xmx1g", "--add-opens=java.base/java.util=ALL-UNNAMED"})
public class JsonBenchmark {
  private static final long BYTES = 400_000_000;

  @Param public JsonJob job;

  private Path file;
  private Totals expected;

  @Setup
  public void writeLog() throws IOException {
    List<String> access = Logs.access();
    List<String> lines =
        IntStream.range(0, access.size()).mapToObj(i -> job.log.line(access.get(i), i)).toList();
    file = Files.createTempFile("json", ".log");
    long copies = Logs.repeat(lines, BYTES, file);
    long sum = job.parses() ? access.stream().mapToLong(JsonLog::bytes).sum() : 0;
    expected = new Totals(copies * lines.size(), copies * sum);
  }

  @Benchmark
  public void run() throws Exception {
    Jmh.verify(job.run(file), expected);
  }

  @TearDown
  public void cleanUp() throws Exception {
    Cluster.stop();
    Files.delete(file);
  }
}
