package io.github.flinkgrok.cli;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.decode.Compression;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.Parser;
import io.github.flinkgrok.parse.TooManyRejectsException;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.row.RejectCounter;
import io.github.flinkgrok.row.RowDataSink;
import io.github.flinkgrok.row.RowPipeline;
import java.io.IOException;
import java.io.InputStream;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Runs the production parser over a command's inputs, with no cluster. */
final class ParserRun {
  private static final int CHUNK_BYTES = 64 * 1024;

  /** Is given each result while the parser still stands at its event. */
  interface Results {
    void row(RowData row, Event event, Parser parser);

    /** A breaker's reject has no event. */
    default void reject(Reject reject, @Nullable Event event, Parser parser) {}

    /** Follows {@link #reject}, with the row that stands for it. */
    default void rejectRow(Reject reject, RowData row) {}

    /** The input has no more for now, as when {@code tail -f} is piped in. */
    default void flush() {}
  }

  final Plan plan;
  private final ResolvedSpec spec;
  private final ParseArguments arguments;
  private long rows;
  private long rejects;

  ParserRun(ParseArguments arguments) {
    this.arguments = arguments;
    this.spec = arguments.spec();
    this.plan = spec.bind(arguments.binding());
  }

  void read(Main main, Results results) {
    for (CommandInput input : arguments.inputs()) {
      try (InputStream raw = main.open(input);
          InputStream text = Compression.open(input.name(), raw)) {
        Breaker breaker = spec.breaker().forFields(plan.wantedFields()).newBreaker(input.name());
        RowPipeline events = new Events(input, results).pipeline;
        byte[] chunk = new byte[CHUNK_BYTES];
        for (int length = text.read(chunk); length >= 0; length = text.read(chunk)) {
          breaker.feed(chunk, 0, length, events);
          results.flush();
        }
        breaker.finish(events);
      } catch (IOException | TooManyRejectsException e) {
        throw CommandFailure.job(String.valueOf(e.getMessage()));
      } finally {
        results.flush();
      }
    }
  }

  long rows() {
    return rows;
  }

  long rejects() {
    return rejects;
  }

  void failWithoutRows() {
    if (rows == 0) {
      throw CommandFailure.job(
          "No event was parsed: "
              + (rejects == 0 ? "the input holds none." : rejects + " rejected."));
    }
  }

  private final class Events implements RowPipeline.Receiver {
    private final RowDataSink sink = new RowDataSink(plan.rowType());
    private final RowPipeline pipeline =
        new RowPipeline(plan, RejectCounter.Scope.FILE, sink, this);
    private final Results results;

    Events(CommandInput input, Results results) {
      this.results = results;
      input.modificationTime().ifPresent(pipeline::timeReference);
    }

    @Override
    public void row(Event event) {
      rows++;
      results.row(sink.row(), event, pipeline.parser());
    }

    @Override
    public void reject(Reject reject, @Nullable Event event) {
      rejects++;
      results.reject(reject, event, pipeline.parser());
    }

    @Override
    public void rejectRow(Reject reject) {
      results.rejectRow(reject, sink.row());
    }
  }
}
