package io.github.flinkgrok.files;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.row.RejectCounter;
import io.github.flinkgrok.row.RowOutput;
import io.github.flinkgrok.row.RowPipeline;
import java.util.function.Consumer;
import org.apache.flink.annotation.Internal;
import org.apache.flink.metrics.MetricGroup;

/**
 * What the readers of one thread share, one file at a time, so that generated code, and the JIT's
 * work on it, serve every file.
 */
final class LogFiles<T> implements RowPipeline.Receiver {
  /** Small enough for a chunk and its rows to stay in the processor's cache. */
  private static final int CHUNK_BYTES = 128 * 1024;

  final byte[] chunk = new byte[CHUNK_BYTES];
  final RowPipeline pipeline;
  private final Breaker breaker;
  private final RowOutput<T> output;

  // Where the rows of the current file go.
  FileColumns columns = FileColumns.NONE;
  Consumer<T> rows = row -> {};

  LogFiles(BreakerSpec breaker, Plan plan, RowOutput<T> output, MetricGroup metrics) {
    this.breaker = breaker.newBreaker("");
    this.output = output;
    pipeline = new RowPipeline(plan, RejectCounter.Scope.FILE, output.sink(), this, metrics);
  }

  @Override
  @Internal
  public void addFields(Event event) {
    columns.addFields(event);
  }

  @Override
  public void row(Event event) {
    columns.write(event, output.sink());
    rows.accept(output.lastRow().get());
  }

  @Override
  public void rejectRow(Reject reject) {
    columns.write(reject, output.sink());
    rows.accept(output.lastRow().get());
  }

  /** The shared breaker, ready for a whole file. */
  Breaker breakerFor(String file) {
    breaker.reset();
    breaker.setSource(file);
    return breaker;
  }
}
