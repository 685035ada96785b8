package io.github.flinkgrok.benchmarks.breaking;

import io.github.flinkgrok.benchmarks.Jmh;
import io.github.flinkgrok.benchmarks.Logs;
import io.github.flinkgrok.benchmarks.job.Totals;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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

/**
 * Reads {@link OneLongLine} in a heap of 256 MB. The warm-up goes by time, so that a small file is
 * not measured with colder code than a large one.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 1, time = 5)
@Measurement(iterations = 2, time = 3)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xms256m", "-Xmx256m"})
public class LongLineBenchmark {
  @Param public OneLongLine input;

  @Param("100")
  public int megabytes;

  private Path file;
  private Totals expected;

  @Setup
  public void writeFile() throws IOException {
    file = Files.createTempFile("one-line", ".log");
    expected = input.write(file, megabytes * 1_000_000L);
    Logs.settle(file);
  }

  @Benchmark
  public void read() throws IOException {
    Jmh.verify(input.read(file), expected);
  }

  @TearDown
  public void deleteFile() throws IOException {
    Files.delete(file);
  }
}
