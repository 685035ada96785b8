package io.github.flinkgrok.files.read;

import static io.github.flinkgrok.event.Messages.printable;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.row.InputHistory;
import io.github.flinkgrok.row.RejectCounter;
import io.github.flinkgrok.row.RowOutput;
import io.github.flinkgrok.row.RowPipeline;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.apache.flink.metrics.MetricGroup;
import org.jspecify.annotations.Nullable;

/**
 * Runs one step of a breaker, such as a chunk or a flush, through the pipeline into a batch of
 * rows. It serves one thread's files in turn, so that generated code, and the JIT's work on it,
 * serve them all.
 *
 * <p>A small chunk can give huge rows, as when a JSON array's elements each copy a long parent
 * field. So a step is broken off when its batch is full, and run again for the rest.
 */
final class BatchBuilder<T> implements EventSink, RowPipeline.Receiver {
  /** Small enough for a chunk and its rows to stay in the processor's cache. */
  private static final int CHUNK_BYTES = 128 * 1024;

  private static final long BATCH_BYTES = 8 << 20;

  /** A rough size of a row, or of one of its fields, without the text. */
  private static final int OVERHEAD_BYTES = 48;

  /** Gives the sink its events, and gives the same again from the same state of the breaker. */
  interface Step extends Consumer<EventSink> {}

  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  private record BrokenOff(Breaker breaker, byte[] stateBefore, Step step, long eventsTaken) {}

  private static final class BatchFull extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BatchFull() {
      super(null, null, false, false);
    }
  }

  private final RowPipeline pipeline;
  private final RowOutput<T> output;
  private byte[] chunk = new byte[CHUNK_BYTES];

  // The current file.
  private String file = "";
  private FileColumns columns = FileColumns.NONE;
  private long firstOffset;
  private EventCount emittedBefore = EventCount.NONE;
  private boolean countsAsVersion1;
  private long events;
  private int checksum;

  // The current step.
  private RowBatch<T> batch = new RowBatch<>(0);
  private long batchBytes;
  private long eventsInStep;
  private long eventsToPass;
  private @Nullable BrokenOff brokenOff;

  BatchBuilder(Plan plan, RejectCounter.Scope scope, RowOutput<T> output, MetricGroup metrics) {
    this.output = output;
    pipeline = new RowPipeline(plan, scope, output.sink(), this, metrics);
  }

  RowPipeline pipeline() {
    return pipeline;
  }

  /**
   * Turns to a file.
   *
   * @param firstOffset events that start before it are passed over
   * @param emittedBefore the events that a restored reader meets again, and that give no rows
   */
  void start(String name, InputHistory history, long firstOffset, EventCount emittedBefore) {
    file = name;
    pipeline.startInput(history);
    this.firstOffset = firstOffset;
    this.emittedBefore = emittedBefore;
    countsAsVersion1 =
        emittedBefore.events() > 0 && emittedBefore.checksum() == EventCount.UNCHECKED;
    events = 0;
    checksum = 0;
    brokenOff = null;
  }

  void describe(FileColumns ofFile, long modified) {
    columns = ofFile;
    pipeline.timeReference(modified);
  }

  /** Starts the count of progress again, at a position from which the breaker can be restored. */
  void resetProgress() {
    emittedBefore = EventCount.NONE;
    countsAsVersion1 = false;
    events = 0;
    checksum = 0;
  }

  /** Whether events from before the checkpoint are still to come. */
  boolean isReplaying() {
    return events < emittedBefore.events();
  }

  /**
   * A buffer for the next chunk. It grows with the breaker's state, which is saved for each chunk,
   * so that a long pending event is not copied more often than its length warrants.
   */
  byte[] chunk(byte[] state) {
    int length = Math.max(CHUNK_BYTES, Integer.highestOneBit(state.length) << 1);
    if (chunk.length != length) {
      chunk = new byte[length];
    }
    return chunk;
  }

  /**
   * The step's first rows. While {@link #isBrokenOff}, {@link #resume} gives more.
   *
   * @param state the breaker's, as it is now
   */
  RowBatch<T> run(Breaker breaker, byte[] state, Step step) throws IOException {
    return run(new BrokenOff(breaker, state, step, 0));
  }

  boolean isBrokenOff() {
    return brokenOff != null;
  }

  RowBatch<T> resume() throws IOException {
    BrokenOff rest = requireNonNull(brokenOff);
    rest.breaker().restore(rest.stateBefore());
    return run(rest);
  }

  private RowBatch<T> run(BrokenOff from) throws IOException {
    batch = new RowBatch<>(batch.size());
    batchBytes = 0;
    eventsInStep = 0;
    eventsToPass = from.eventsTaken();
    brokenOff = null;
    from.breaker().cutAsVersion1(countsAsVersion1);
    try {
      from.step().accept(this);
    } catch (BatchFull full) {
      brokenOff = new BrokenOff(from.breaker(), from.stateBefore(), from.step(), eventsInStep);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    return batch;
  }

  @Override
  public void event(Event event) {
    if (admits(event.offset(), event.end() - event.start())) {
      if (events > emittedBefore.events()) {
        pipeline.event(event);
      } else {
        pipeline.replay(event);
      }
    }
  }

  @Override
  public void reject(Reject reject) {
    if (admitsAsNew(reject)) {
      pipeline.reject(reject);
    }
  }

  @Override
  public void rejectInEnvelope(Reject reject, Event known) {
    if (admitsAsNew(reject)) {
      pipeline.rejectInEnvelope(reject, known);
    }
  }

  private boolean admitsAsNew(Reject reject) {
    if (!admits(reject.place().offset(), reject.text().getBytes(UTF_8).length)) {
      return false;
    }
    if (events <= emittedBefore.events()) {
      pipeline.replay(reject);
    }
    return events > emittedBefore.events();
  }

  /** Counts an event, unless it is unwanted, or an earlier run of this step has taken it. */
  private boolean admits(long offset, int length) {
    if (batchBytes > BATCH_BYTES) {
      throw new BatchFull();
    }
    if (eventsInStep++ < eventsToPass || offset < firstOffset) {
      return false;
    }
    checksum = EventCount.next(checksum, offset, length);
    if (++events == emittedBefore.events()
        && !countsAsVersion1
        && checksum != emittedBefore.checksum()) {
      throw new UncheckedIOException(cutDifferently());
    }
    return true;
  }

  /** Fails if the file has ended with fewer events than had been read from it. */
  void requireReplayed() throws IOException {
    if (isReplaying()) {
      throw cutDifferently();
    }
  }

  private IOException cutDifferently() {
    return cannotResume(
        file,
        "the events up to the checkpoint are not those that were read. The file has changed, or the breaker, its limits or its charset have");
  }

  static IOException cannotResume(String file, String why) {
    return new IOException(
        ("Cannot resume in %s: %s. To lose and repeat no row, resume with the file and the options as they were, let"
                + " the file be read to its end (raise 'grok.max-errors' if need be), and change the options then."
                + " Or start the job without its state.")
            .formatted(printable(file), why));
  }

  @Override
  public void addFields(Event event) {
    columns.addFields(event);
  }

  @Override
  public void row(Event event) {
    columns.write(event, output.sink());
    Fields fields = event.fields();
    for (int i = 0; i < fields.size(); i++) {
      batchBytes += OVERHEAD_BYTES + fields.name(i).length() + fields.end(i) - fields.start(i);
    }
    add(event.end() - event.start());
  }

  @Override
  public void rejectRow(Reject reject) {
    columns.write(reject, output.sink());
    add(reject.text().length() + reject.detail().length());
  }

  private void add(int textBytes) {
    batchBytes += OVERHEAD_BYTES + textBytes;
    batch.add(output.lastRow().get(), events, countsAsVersion1 ? EventCount.UNCHECKED : checksum);
  }
}
