package io.github.flinkgrok.files.read;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.files.content.FileText;
import io.github.flinkgrok.row.InputHistory;
import io.github.flinkgrok.row.RowPipeline;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.BooleanSupplier;

/**
 * What a range of a file has to know of the events outside it, to give the rows of a serial read.
 */
final class EarlierEvents implements EventSink {
  private static final int FIRST_LOOK_BYTES = 4096;

  private final BreakerSpec spec;
  private final RowPipeline pipeline;
  private final FileText text;
  private final long textStart;
  private boolean anyEvent;
  private boolean lackedHistory;

  EarlierEvents(BreakerSpec spec, RowPipeline pipeline, FileText text, long textStart) {
    this.spec = spec;
    this.pipeline = pipeline;
    this.text = text;
    this.textStart = textStart;
  }

  /**
   * The times before an offset. It looks further back while what it finds depends on still earlier
   * events.
   */
  InputHistory historyBefore(long offset) throws IOException {
    for (long bytes = FIRST_LOOK_BYTES; ; bytes *= 2) {
      long from = Math.max(textStart, offset - bytes);
      anyEvent = lackedHistory = false;
      replay(from, offset, () -> false);
      if (from == textStart || (anyEvent && !lackedHistory)) {
        return pipeline.history().withoutCounts();
      }
    }
  }

  boolean anyRowInFile() throws IOException {
    replay(textStart, LogSplit.END, () -> pipeline.history().anyRow());
    return pipeline.history().anyRow();
  }

  private void replay(long from, long to, BooleanSupplier enough) throws IOException {
    pipeline.startInput(InputHistory.NONE);
    Breaker breaker = spec.newBreaker("", from, to);
    if (from == textStart && from > 0) {
      breaker.startAt(from);
    }
    InputStream bytes = text.from(breaker.offset());
    byte[] chunk = new byte[4 * FIRST_LOOK_BYTES];
    for (int length;
        !breaker.isDone() && !enough.getAsBoolean() && (length = bytes.read(chunk)) >= 0; ) {
      breaker.feed(chunk, 0, length, this);
    }
    breaker.finish(this);
    text.checkUnchanged();
  }

  @Override
  public void event(Event event) {
    pipeline.replay(event);
    noteHistory();
  }

  @Override
  public void reject(Reject reject) {
    pipeline.replay(reject);
    noteHistory();
  }

  private void noteHistory() {
    anyEvent = true;
    lackedHistory |= pipeline.lackedHistory();
  }
}
