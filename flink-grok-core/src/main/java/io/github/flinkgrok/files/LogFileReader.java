package io.github.flinkgrok.files;

import static io.github.flinkgrok.event.Messages.printable;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.row.RowPipeline;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.apache.flink.annotation.Internal;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.util.function.SupplierWithException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a file, or a range of one, in batches of rows. A restored reader meets again the events
 * between its mark and its position, and holds their rows back.
 */
final class LogFileReader<T> implements BulkFormat.Reader<T> {

  /**
   * An open file.
   *
   * @param text begins at the breaker's offset
   * @param closer closes the file, after which the next may be opened
   * @param fingerprint what the batches give as their "offset"
   * @param rowsElsewhere whether other ranges of the file give a row
   */
  record Input(
      String file,
      long modified,
      long fingerprint,
      InputStream text,
      Closeable closer,
      Breaker breaker,
      FileColumns columns,
      SupplierWithException<Boolean, IOException> rowsElsewhere) {}

  private final Input input;

  private final long emittedBefore;
  private final RowPipeline pipeline;
  private final byte[] chunk;
  private final Rows rows = new Rows();

  private Position.Mark mark;
  private boolean markIsDue;
  private RowBatch<T> batch;
  private long events;

  private boolean ended;
  private boolean closed;

  /**
   * @param position has its mark where the input begins
   */
  LogFileReader(LogFiles<T> shared, Input input, Position position) {
    this.input = input;

    chunk = shared.chunk;

    emittedBefore = position.events();
    mark = position.mark();
    events = mark.events();
    pipeline = shared.pipeline;
    pipeline.startInput(mark.history());
    pipeline.timeReference(input.modified());
    shared.columns = input.columns();
    shared.rows = row -> batch.add(row, events);
    batch = new RowBatch<>(input.fingerprint(), mark, 0);
  }

  /** One chunk's rows, even if there are none, so that Flink can cancel between any two chunks. */
  @Override
  public @Nullable RowBatch<T> readBatch() throws IOException {
    if (ended) {
      return null;
    }
    batch = new RowBatch<>(input.fingerprint(), mark, batch.size());
    markIsDue = events > 0;
    int length = input.text().readNBytes(chunk, 0, chunk.length);
    input.breaker().feed(chunk, 0, length, rows);
    if (length < chunk.length || input.breaker().isDone()) {
      finish();
    }
    return batch;
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      input.closer().close();
    }
  }

  private void finish() throws IOException {
    ended = true;
    input.breaker().finish(rows);
    if (events < emittedBefore) {
      throw changed(
          input.file(), "it has " + events + " events, and " + emittedBefore + " had been read");
    }
    if (pipeline.lacksRow() && !input.rowsElsewhere().get()) {
      pipeline.endFile(input.file());
    }
  }

  static IOException changed(String file, String sign) {
    return new IOException(
        "Cannot resume in %s: it is not the file that was being read at the checkpoint (%s)."
                .formatted(printable(file), sign)
            + " Put that file back, or start the job without its state.");
  }

  private final class Rows implements EventSink {
    @Override
    public void event(Event event) {
      if (markIsDue) {
        markIsDue = false;
        mark = new Position.Mark(event.offset(), events, pipeline.history());
      }
      if (++events > emittedBefore) {
        pipeline.event(event);
      } else {
        pipeline.replay(event);
      }
    }

    @Override
    @Internal
    public void reject(Reject reject) {
      if (++events > emittedBefore) {
        pipeline.reject(reject);
      } else {
        pipeline.replay(reject);
      }
    }
  }
}
