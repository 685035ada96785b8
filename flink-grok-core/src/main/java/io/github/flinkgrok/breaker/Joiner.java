package io.github.flinkgrok.breaker;

import io.github.flinkgrok.decode.State;
import java.util.function.Predicate;

/** Joins lines into events, each of which begins at a line that passes a test. */
final class Joiner implements LineHandler {
  private final Predicate<Span> startsEvent;
  private final PendingEvent pending;

  Joiner(Emitter emitter, Predicate<Span> startsEvent) {
    this.startsEvent = startsEvent;
    this.pending = new PendingEvent(emitter, emitter::emit);
  }

  @Override
  public void line(Span line) {
    piece(line, true, true);
  }

  @Override
  public void piece(Span piece, boolean first, boolean last) {
    if (first && !piece.isBlank() && startsEvent.test(piece)) {
      pending.endUncounted();
    }
    pending.addLine(piece, last);
  }

  @Override
  public void flush(boolean last) {
    pending.endUncounted();
  }

  @Override
  public long held() {
    return pending.held();
  }

  @Override
  public void state(State state) {
    pending.state(state);
  }
}
