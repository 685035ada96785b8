package io.github.flinkgrok.benchmarks.matcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.config.GrokSpec;
import io.github.flinkgrok.config.GrokSpecBuilder;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.parse.Parser;
import io.github.flinkgrok.parse.plan.Binding;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.row.RowDataSink;
import java.util.Random;
import java.util.concurrent.TimeUnit;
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

/** From a line to its row, with a list of patterns of which each line matches one, at random. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 15, time = 1) // The JIT has fifty classes to compile.
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class ListBenchmark {
  private static final int LINES = 5000;

  @Param public ListShape shape;

  @Param({"1", "50"})
  public int patterns;

  private final byte[][] lines = new byte[LINES][];
  private final int[] kinds = new int[LINES];
  private final Event event = new Event();
  private Parser parser;
  private RowDataSink sink;

  @Setup
  public void prepare() {
    GrokSpecBuilder spec = GrokSpec.builder();
    for (int kind = 0; kind < patterns; kind++) {
      spec.pattern(shape.pattern(kind));
    }
    Plan plan = ResolvedSpec.of(spec.build()).bind(Binding.derived());
    parser = new Parser(plan);
    sink = new RowDataSink(plan.rowType());
    Random random = new Random(1);
    for (int i = 0; i < LINES; i++) {
      kinds[i] = random.nextInt(patterns);
      lines[i] = shape.line(kinds[i], random).getBytes(UTF_8);
    }
  }

  @Benchmark
  @OperationsPerInvocation(LINES)
  public void pass(Blackhole rows) {
    for (int i = 0; i < LINES; i++) {
      event.set(lines[i], 0, lines[i].length, i + 1, 0);
      if (parser.parse(event, sink) != null || parser.matchedExpression() != kinds[i] + 1) {
        throw new IllegalStateException("The wrong result for " + event.text());
      }
      rows.consume(sink.row());
    }
  }
}
