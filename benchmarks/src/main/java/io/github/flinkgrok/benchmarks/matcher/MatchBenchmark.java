package io.github.flinkgrok.benchmarks.matcher;

import io.github.flinkgrok.benchmarks.Jmh;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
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
import org.openjdk.jmh.annotations.Warmup;

/**
 * One pass of an engine over a workload's lines. Every pass must find what another engine finds.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class MatchBenchmark {
  @Param("access")
  public String workload;

  @Param public Engine engine;

  private LongSupplier pass;
  private long expected;

  @Setup
  public void prepare() throws IOException {
    Workload lines = Workload.named(workload);
    pass = engine.pass(lines);
    expected = (engine == Engine.JONI ? Engine.JDK : Engine.JONI).pass(lines).getAsLong();
  }

  @Benchmark
  public void pass() {
    long digest = pass.getAsLong();
    if (digest != expected) {
      Jmh.verify(digest, expected);
    }
  }
}
