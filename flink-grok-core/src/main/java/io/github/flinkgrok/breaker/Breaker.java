package io.github.flinkgrok.breaker;

import io.github.flinkgrok.breaker.container.ContainerLines;
import io.github.flinkgrok.breaker.text.BreakerInput;
import io.github.flinkgrok.breaker.text.RangeGate;
import io.github.flinkgrok.decode.Decoder;
import io.github.flinkgrok.decode.Stage;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.event.EventSink;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Objects;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one file, message or stream into events, as its bytes arrive. The events never depend on
 * where the chunks end. It is not thread-safe, and after a sink has thrown it needs a {@link
 * #reset}.
 */
@Internal
public final class Breaker {
  /** The layout of saved state, which is the order in which the stages name their values. */
  private static final int STATE_VERSION = 1;

  private final BreakerSpec spec;
  private final BreakerInput input;
  private final Decoder decoder;
  private final @Nullable ContainerLines containers;
  private final @Nullable PlainLine plainLine;
  private long fed;

  Breaker(BreakerSpec spec, String source, RangeGate.@Nullable Range range) {
    this.spec = spec;
    this.input = new BreakerInput(spec.decoding(), source, range, this::contradiction);
    Stages stages = new Stages(spec, input);
    this.decoder =
        new Decoder(Charset.forName(spec.decoding().charset()), input, stages::afterDecoder);
    this.containers = stages.containers;
    this.plainLine = range == null ? PlainLine.of(spec, input) : null;
    if (range != null) {
      moveTo(range.firstByte());
    }
  }

  /**
   * Feeds and finishes an input that is there in full, such as a message. The breaker must be as
   * new, and is so afterwards, even if the sink has thrown.
   */
  public void cutWhole(byte[] bytes, int start, int end, EventSink sink) {
    Objects.checkFromToIndex(start, end, bytes.length);
    input.sendTo(sink);
    if (plainLine != null && plainLine.emit(bytes, start, end)) {
      return;
    }
    try {
      feed(bytes, start, end, sink);
      decoder.flush(true);
    } finally {
      reset();
    }
  }

  /** Takes the next bytes, which the caller may overwrite afterwards. */
  public void feed(byte[] chunk, int start, int end, EventSink sink) {
    Objects.checkFromToIndex(start, end, chunk.length);
    input.sendTo(sink);
    decoder.accept(chunk, start, end);
    fed += end - start;
  }

  /**
   * Emits what is pending on a stream that has fallen silent. Offsets go on, and a header, a chosen
   * rule and the place in a JSON document stay.
   */
  public void flush(EventSink sink) {
    input.sendTo(sink);
    decoder.flush(false);
  }

  /**
   * Flushes a container's stdout or stderr alone, if it has begun no line at or after {@code
   * offset}. Without an envelope it does nothing.
   */
  public void flushQuietStreams(long offset, EventSink sink) {
    if (containers != null) {
      input.sendTo(sink);
      containers.flushQuiet(offset);
    }
  }

  /** Ends the input: emits what is pending, and is then as new, ready for another input. */
  public void finish(EventSink sink) {
    input.sendTo(sink);
    decoder.flush(true);
    reset();
  }

  /** Forgets the input so far, with whatever is pending. */
  public void reset() {
    state(StageState.CLEAR);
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
    moveTo(offset);
    if (input.range != null) {
      input.range.resume();
    }
  }

  /** The offset of the next byte to be fed. */
  public long offset() {
    return input.offset(fed);
  }

  /** Whether text is held that a {@link #flush} would deal with. */
  boolean hasPending() {
    return heldOffset() != Stage.NOTHING;
  }

  /**
   * The lowest offset that a later event or reject can have: {@link #offset} if none is pending.
   */
  public long pendingOffset() {
    long held = Math.min(decoder.held(), fed - decoder.undecodedBytes());
    return Math.min(heldOffset(), input.offset(held));
  }

  /** Whether a breaker for a range has given all of the range's events. */
  public boolean isDone() {
    return input.range != null && input.range.isDone();
  }

  /**
   * All state, for {@link #restore} in this or any later release. It is as long as the pending
   * text.
   */
  public byte[] save() {
    StageState.Writer writer = new StageState.Writer();
    writer.number(STATE_VERSION);
    writer.text(spec.shape());
    state(writer);
    return writer.toByteArray();
  }

  /**
   * Replaces this breaker's state. Expressions and limits may have changed since it was saved.
   *
   * @throws IOException if the state is damaged, or is that of another kind of breaker
   */
  public void restore(byte[] saved) throws IOException {
    reset();
    try {
      StageState reader = new StageState.Reader(saved);
      long version = reader.number(0);
      if (version != STATE_VERSION) {
        throw new IOException("Cannot restore the breaker: unknown version " + version + ".");
      }
      String shape = reader.text("");
      if (!shape.equals(spec.shape())) {
        throw new IOException(
            "Cannot restore the breaker: it was saved as (%s), but the options now say (%s)."
                .formatted(shape, spec.shape()));
      }
      state(reader);
    } catch (IllegalStateException e) {
      throw new IOException("Cannot restore the breaker: " + e.getMessage() + ".", e);
    } catch (RuntimeException e) {
      throw new IOException("Cannot restore the breaker: its state is damaged.", e);
    }
  }

  private void moveTo(long offset) {
    input.startOffset = offset;
    if (offset > 0) {
      decoder.beginMidway();
    }
  }

  private long heldOffset() {
    long held = decoder.held();
    return Math.min(
        held == Stage.NOTHING ? held : input.offset(held),
        containers == null ? Stage.NOTHING : containers.heldOffset());
  }

  private void state(StageState state) {
    fed = state.number(fed);
    input.state(state);
    decoder.state(state);
  }

  private @Nullable Charset contradiction() {
    return decoder.contradiction();
  }
}
