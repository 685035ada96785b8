package io.github.flinkgrok.benchmarks.matcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.benchmarks.Jmh;
import io.github.flinkgrok.regex.Extent;
import io.github.flinkgrok.regex.Outcome;
import io.github.flinkgrok.regex.Regex;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** From an expression's text to its first match, past the cache of compiled expressions. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class CompileBenchmark {
  private Workload workload;
  private byte[] line;

  @Setup
  public void prepare() throws IOException {
    workload = Workload.named("access");
    line = workload.lines().get(0).getBytes(UTF_8);
  }

  @Benchmark
  public void compile() {
    Regex regex = Regex.compile(workload.spec().tree(), Extent.ANYWHERE);
    Jmh.verify(regex.matcher().search(line, 0, line.length, 0), Outcome.MATCH);
  }
}
