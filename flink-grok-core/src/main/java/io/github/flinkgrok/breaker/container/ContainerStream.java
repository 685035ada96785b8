package io.github.flinkgrok.breaker.container;

import io.github.flinkgrok.breaker.settings.Rule;
import io.github.flinkgrok.breaker.text.BreakerInput;
import io.github.flinkgrok.breaker.text.Emitter;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.decode.Marks;
import io.github.flinkgrok.decode.Origin;
import io.github.flinkgrok.decode.Stage;
import io.github.flinkgrok.decode.StageState;
import java.util.function.Function;

/**
 * A container's stdout or stderr: joins partial lines and feeds the stream's own breaker. Text has
 * the place of the runtime's line that it began in.
 */
final class ContainerStream implements Origin {
  private final Origin origin;
  private final Emitter emitter;
  private final Stage breaker;
  private final Marks offsets = new Marks(0);
  private final Marks lines = new Marks(0);
  private final Bytes partial = new Bytes();
  private final TextSpan span = new TextSpan();
  private long given;

  ContainerStream(
      BreakerInput input, Origin origin, Rule lineRule, Function<Origin, Stage> breaker) {
    this.origin = origin;
    this.emitter = new Emitter(input, this, lineRule);
    this.breaker = breaker.apply(this);
  }

  void add(TextSpan wrapper, byte[] text, int start, int end, boolean endsLine) {
    if (partial.isEmpty()) {
      offsets.put(given, origin.offset(wrapper.position));
      lines.put(given, origin.line(wrapper.position, wrapper.linesBefore));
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
    long needed = Math.min(breaker.held(), given);
    offsets.forgetBefore(needed);
    lines.forgetBefore(needed);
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
  }

  void flushIfQuiet(long offset) {
    if (offsets.get(given) < offset) {
      flush(false);
    }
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
    breaker.state(state);
  }
}
