package io.github.flinkgrok.benchmarks.steps;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.benchmarks.Jmh;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.types.Row;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * From a line to its typed row. The lines are in one buffer, as they are when read from a file.
 * Every row is checked before any is timed.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 10, time = 1)
@Measurement(iterations = 7, time = 1)
@Fork(1)
public class StepsBenchmark {
  private static final int LINES = 5000;

  @Param public Approach approach;

  private final int[] starts = new int[LINES + 1];
  private byte[] buffer;
  private Approach.LineParser parser;

  @Setup
  public void prepare() {
    Random random = new Random(1);
    List<GeneratedLine> lines =
        IntStream.range(0, LINES).mapToObj(i -> approach.line(i, random)).toList();
    buffer =
        lines.stream()
            .map(line -> line.text() + "\n")
            .collect(Collectors.joining())
            .getBytes(UTF_8);
    parser = approach.newParser();
    for (int i = 0; i < LINES; i++) {
      starts[i + 1] = starts[i] + lines.get(i).text().getBytes(UTF_8).length + 1;
      Jmh.verify(approach.asRow(parse(i)), Row.of(lines.get(i).row().toArray()));
    }
  }

  @Benchmark
  @OperationsPerInvocation(LINES)
  public void pass(Blackhole rows) {
    for (int i = 0; i < LINES; i++) {
      rows.consume(parse(i));
    }
  }

  private Object parse(int line) {
    return parser.parse(buffer, starts[line], starts[line + 1] - 1);
  }
}
