package io.github.flinkgrok.benchmarks.job;

import java.io.Serializable;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ToLongFunction;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;

/** What a job gave: its rows, and the sum of one number from each. The cluster is in this JVM. */
public record Totals(long rows, long sum) implements Serializable {
  private static final Totals NONE = new Totals(0, 0);
  private static final AtomicReference<Totals> SEEN = new AtomicReference<>(NONE);

  /** Reads the number of a row. */
  public interface Measure<T> extends ToLongFunction<T>, Serializable {}

  /** What the sinks have seen since the last call. */
  public static Totals take() {
    return SEEN.getAndSet(NONE);
  }

  /** A sink that discards each row once it has counted it. */
  public static <T> Sink<T> sink(Measure<T> measure) {
    return new CountingSink<>(measure);
  }

  private record CountingSink<T>(Measure<T> measure) implements Sink<T> {
    @Override
    public SinkWriter<T> createWriter(WriterInitContext context) {
      return new SinkWriter<>() {
        private long rows;
        private long sum;

        @Override
        public void write(T row, Context ignored) {
          rows++;
          sum += measure.applyAsLong(row);
        }

        @Override
        public void flush(boolean endOfInput) {}

        @Override
        public void close() {
          SEEN.updateAndGet(seen -> new Totals(seen.rows + rows, seen.sum + sum));
        }
      };
    }
  }
}
