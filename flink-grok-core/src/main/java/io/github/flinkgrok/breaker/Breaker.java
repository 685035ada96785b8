package io.github.flinkgrok.breaker;

import io.github.flinkgrok.decode.Decoder;
import io.github.flinkgrok.decode.State;
import io.github.flinkgrok.event.EventSink;
import java.nio.charset.Charset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one file, message or stream into events, as its bytes arrive. The events never depend on
 * where the chunks end. It is not thread-safe, and after a sink has thrown it needs a {@link
 * #reset}.
 */
public final class Breaker {
  private final Input input;
  private final Decoder decoder;
  private long fed;

  Breaker(BreakerSpec spec, String source) {
    Input shared = new Input(spec.decoding(), source, this::contradiction);
    this.input = shared;
    this.decoder =
        new Decoder(
            Charset.forName(spec.decoding().charset()),
            shared,
            decoded -> Stages.of(spec, shared, decoded));
  }

  /** Takes the next bytes, which the caller may overwrite afterwards. */
  public void feed(byte[] chunk, int start, int end, EventSink sink) {
    Objects.checkFromToIndex(start, end, chunk.length);
    input.sendTo(sink);
    decoder.accept(chunk, start, end);
    fed += end - start;
  }

  /** Ends the input: emits what is pending, and is then as new, ready for another input. */
  public void finish(EventSink sink) {
    input.sendTo(sink);
    decoder.flush(true);
    reset();
  }

  /** Forgets the input so far, with whatever is pending. */
  public void reset() {
    state(State.CLEAR);
  }

  /** Names the input from here on, such as the next message. */
  public void setSource(String source) {
    input.source = source;
  }

  /**
   * Says that the first byte to be fed is at {@code offset}, where an event starts. Lines are then
   * unknown. See {@link BreakerSpec#seekable}.
   */
  public void startAt(long offset) {
    input.startOffset = offset;
    if (offset > 0) {
      decoder.beginMidway();
    }
  }

  /** The offset of the next byte to be fed. */
  public long offset() {
    return input.offset(fed);
  }

  private void state(State state) {
    fed = state.number(fed);
    input.state(state);
    decoder.state(state);
  }

  private @Nullable Charset contradiction() {
    return decoder.contradiction();
  }
}
