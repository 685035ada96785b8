package io.github.flinkgrok.breaker.multiline;

import io.github.flinkgrok.breaker.text.Emitter;
import io.github.flinkgrok.breaker.text.LineHandler;
import io.github.flinkgrok.breaker.text.PendingEvent;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.StageState;
import java.util.function.Predicate;
import org.apache.flink.annotation.Internal;

/** Joins lines into events, each of which begins at a line that passes a test. */
@Internal
public final class Joiner implements LineHandler {
  private final Predicate<TextSpan> startsEvent;
  private final PendingEvent pending;

  public Joiner(Emitter emitter, Predicate<TextSpan> startsEvent) {
    this.startsEvent = startsEvent;
    this.pending = new PendingEvent(emitter, emitter::emit);
  }

  @Override
  public void line(TextSpan line) {
    piece(line, true, true);
  }

  @Override
  public void piece(TextSpan piece, boolean first, boolean last) {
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
  public void state(StageState state) {
    pending.state(state);
  }
}
