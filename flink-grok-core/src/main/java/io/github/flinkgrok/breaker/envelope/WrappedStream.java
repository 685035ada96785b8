package io.github.flinkgrok.breaker.envelope;

import io.github.flinkgrok.breaker.settings.Rule;
import io.github.flinkgrok.breaker.text.BreakerInput;
import io.github.flinkgrok.breaker.text.Emitter;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.decode.Marks;
import io.github.flinkgrok.decode.Origin;
import io.github.flinkgrok.decode.Stage;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.event.Event;
import java.util.function.Function;

/**
 * One of the streams that share a file, such as a container's stderr. It joins partial lines and
 * feeds the stream's own breaker. Text has the place and the labels of the line that it began in.
 */
final class WrappedStream implements Origin {
  private final Origin origin;
  private final Emitter emitter;
  private final Stage breaker;
  private final Marks offsets = new Marks(0);
  private final Marks lines = new Marks(0);
  private final HeldLabels labels = new HeldLabels();
  private final Bytes partial = new Bytes();
  private final TextSpan span = new TextSpan();
  private long given;

  WrappedStream(BreakerInput input, Origin origin, Rule lineRule, Function<Origin, Stage> breaker) {
    this.origin = origin;
    this.emitter = new Emitter(input, this, lineRule);
    this.breaker = breaker.apply(this);
  }

  /**
   * @param wrapper the whole line in the input
   * @param label the bytes to keep of the wrapper, for as long as an event may begin in this text
   */
  void add(TextSpan wrapper, TextSpan label, byte[] text, int start, int end, boolean endsLine) {
    if (partial.isEmpty()) {
      long offset = origin.offset(wrapper.position);
      offsets.put(given, offset);
      lines.put(given, origin.line(wrapper.position, wrapper.linesBefore));
      if (start < end) {
        labels.add(offset, label);
      }
    }
    partial.add(text, start, end);
    if (endsLine) {
      partial.add('\n');
    }
    if (endsLine || partial.length() > emitter.maxEventBytes()) {
      give();
    }
  }

  private void give() {
    breaker.accept(partial.array(), 0, partial.length());
    given += partial.length();
    partial.clear();
    forgetEmitted();
  }

  private void forgetEmitted() {
    long needed = Math.min(breaker.held(), given);
    offsets.forgetBefore(needed);
    lines.forgetBefore(needed);
    labels.forgetBefore(needed < given ? offsets.get(needed) : Stage.NOTHING);
  }

  /** The label of the line in which an event began; empty if it was saved without one. */
  TextSpan label(Event event) {
    return labels.get(event.offset());
  }

  int labelBytes() {
    return labels.size();
  }

  void flush(boolean last) {
    if (!last) {
      give();
    }
    breaker.flush(last);
    if (!partial.isEmpty()) {
      emitter.malformed(
          span.set(partial.array(), 0, partial.length(), given, 0),
          "the input ends before the last part of this container line");
      partial.clear();
    }
    forgetEmitted();
  }

  /** Whether it has begun no line at or after this offset of the input. */
  boolean isQuietSince(long offset) {
    return offsets.get(given) < offset;
  }

  long heldOffset() {
    long held = Math.min(breaker.held(), partial.isEmpty() ? Stage.NOTHING : given);
    return held == Stage.NOTHING ? held : offset(held);
  }

  @Override
  public long offset(long position) {
    return offsets.get(position);
  }

  @Override
  public long line(long position, long linesBefore) {
    return lines.get(position);
  }

  void state(StageState state) {
    given = state.number(given);
    state.bytes(partial);
    offsets.state(state);
    lines.state(state);
    if (state.version() > 1) {
      labels.state(state);
    }
    breaker.state(state);
  }
}
