package io.github.flinkgrok.benchmarks.tools;

import io.github.flinkgrok.benchmarks.Jmh;
import io.github.flinkgrok.benchmarks.Logs;
import io.github.flinkgrok.benchmarks.job.AccessLogJob;
import io.github.flinkgrok.benchmarks.job.Cluster;
import io.github.flinkgrok.benchmarks.job.Totals;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPOutputStream;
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

/** One read of a repeated access log. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 3)
@Measurement(iterations = 3)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xms1g", "-Xmx1g", "--add-opens=java.base/java.util=ALL-UNNAMED"})
@SuppressWarnings("NullAway.Init") // JMH sets the parameter, and calls the set-up.
public class ToolBenchmark {
  private static final long BYTES = 250_000_000;

  @Param public Tool tool;

  private Path file;
  private Totals expected;

  @Setup
  public void writeLog() throws IOException {
    List<String> lines = Logs.access();
    file = Files.createTempFile("access", ".log");
    int copies = Logs.repeat(lines, BYTES, file);
    expected =
        tool == Tool.ZCAT ? new Totals(0, 0) : AccessLogJob.GROK_FORMAT.expected(lines, copies);
    if (tool.readsGzip()) {
      Path plain = file;
      file = Files.createTempFile("access", ".log.gz");
      try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
        Files.copy(plain, out);
      }
      Files.delete(plain);
    }
  }

  @Benchmark
  public void run() throws Exception {
    Jmh.verify(tool.run(file), expected);
  }

  @TearDown
  public void cleanUp() throws Exception {
    Cluster.stop();
    Files.delete(file);
  }
}
