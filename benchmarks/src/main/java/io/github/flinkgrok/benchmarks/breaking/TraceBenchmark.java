package io.github.flinkgrok.benchmarks.breaking;

import io.github.flinkgrok.benchmarks.Jmh;
import io.github.flinkgrok.benchmarks.job.Totals;
import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.Callable;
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

/** One pass over a Java log, which must give the totals that its generator noted. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 3, time = 2)
@Measurement(iterations = 3, time = 2)
@Fork(
    value = 2,
    jvmArgsAppend = {"-Xms1g", "-Xmx1g"})
public class TraceBenchmark {
  static final int MEGABYTES = 50;

  @Param public TraceReader reader;

  private JavaLog log;
  private Callable<Totals> pass;

  @Setup
  public void writeLog() throws IOException {
    log = JavaLog.write(Files.createTempFile("java", ".log"), MEGABYTES * 1_000_000L);
    pass = reader.pass(log);
  }

  @Benchmark
  public void pass() throws Exception {
    Jmh.verify(pass.call(), reader.expected(log));
  }

  @TearDown
  public void deleteLog() throws IOException {
    Files.delete(log.file());
  }
}
