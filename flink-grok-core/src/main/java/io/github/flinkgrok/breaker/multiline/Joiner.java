package io.github.flinkgrok.breaker.multiline;

import io.github.flinkgrok.breaker.text.Emitter;
import io.github.flinkgrok.breaker.text.LineHandler;
import io.github.flinkgrok.breaker.text.PendingEvent;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.regex.Outcome;
import java.util.function.Function;
import org.apache.flink.annotation.Internal;

/** Joins lines into events, each of which begins at a line that passes a test. */
@Internal
public final class Joiner implements LineHandler {
  private final Emitter emitter;
  private final Function<TextSpan, Outcome> startsEvent;
  private final String option;
  private final PendingEvent pending;

  /**
   * @param option the key of the expression that the test searches for, if it has one
   */
  public Joiner(Emitter emitter, Function<TextSpan, Outcome> startsEvent, String option) {
    this.emitter = emitter;
    this.option = option;
    this.startsEvent = startsEvent;
    this.pending = new PendingEvent(emitter, emitter::emit);
  }

  @Override
  public void line(TextSpan line) {
    piece(line, true, true);
  }

  @Override
  public void piece(TextSpan piece, boolean first, boolean last) {
    Outcome starts = first && !piece.isBlank() ? startsEvent.apply(piece) : Outcome.NO_MATCH;
    if (starts != Outcome.NO_MATCH) {
      pending.endUncounted();
    }
    // A line that comes in pieces is rejected as too long anyway.
    if (starts == Outcome.LIMIT && last) {
      emitter.matchLimit(piece, option);
    } else {
      pending.addLine(piece, last);
    }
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
