package io.github.flinkgrok.files;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.parse.ColumnSink;
import io.github.flinkgrok.parse.Parser;
import io.github.flinkgrok.parse.Plan;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the readers of one thread share, one file at a time, so that generated code, and the JIT's
 * work on it, serve every file.
 */
final class LogFiles<T> {
  /** Small enough for a chunk and its rows to stay in the processor's cache. */
  private static final int CHUNK_BYTES = 128 * 1024;

  final byte[] chunk = new byte[CHUNK_BYTES];
  final Plan plan;
  final Parser parser;
  final ColumnSink sink;
  final Supplier<T> lastRow;
  final @Nullable ParserMetrics metrics;
  private final Breaker breaker;

  LogFiles(BreakerSpec breaker, Plan plan, RowOutput<T> output, @Nullable ParserMetrics metrics) {
    this.breaker = breaker.newBreaker("");
    this.plan = plan;
    this.parser = plan.newParser();
    this.sink = output.sink();
    this.lastRow = output.lastRow();
    this.metrics = metrics;
  }

  /** The shared breaker, ready for a whole file. */
  Breaker breakerFor(String file) {
    breaker.reset();
    breaker.setSource(file);
    return breaker;
  }
}
