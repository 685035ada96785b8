package io.github.flinkgrok.breaker;

import io.github.flinkgrok.breaker.envelope.EnvelopeLines;
import io.github.flinkgrok.breaker.text.BreakerInput;
import io.github.flinkgrok.breaker.text.PlainLine;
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
  private static final byte[] LINE_END = {'\n'};

  private final BreakerInput input;
  private final Decoder decoder;
  private final @Nullable EnvelopeLines envelope;
  private final @Nullable PlainLine plainLine;
  private final String shape;
  private long fed;

  Breaker(BreakerSpec spec, String source, RangeGate.@Nullable Range range) {
    this.shape = spec.shape();
    this.input =
        new BreakerInput(spec.decoding(), spec.wanted(), source, range, this::otherCharset);
    Stages stages = new Stages(spec, input);
    this.decoder =
        new Decoder(Charset.forName(spec.decoding().charset()), input, stages::afterDecoder);
    this.envelope = stages.envelope;
    this.plainLine =
        spec.decoding().envelope() == Envelope.NONE && spec.decoding().charset().equals("UTF-8")
            ? stages.plainLine(input)
            : null;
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
    if (plainLine != null && plainLine.emit(bytes, start, end, 0, 0)) {
      return;
    }
    try {
      feedMessage(bytes, start, end, sink);
      decoder.flush(true);
    } finally {
      reset();
    }
  }

  /**
   * Takes a message that is one or more whole lines, and adds a line end if it lacks one. A
   * shipper's JSON object may take several lines of a message.
   */
  public void feedLine(byte[] bytes, int start, int end, EventSink sink) {
    feedMessage(bytes, start, end, sink);
    if (start == end || bytes[end - 1] != '\n') {
      feed(LINE_END, 0, 1, sink);
    }
  }

  private void feedMessage(byte[] bytes, int start, int end, EventSink sink) {
    byte[] joined = envelope == null ? null : envelope.onOneLine(bytes, start, end);
    if (joined == null) {
      feed(bytes, start, end, sink);
    } else {
      feed(joined, 0, joined.length, sink);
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
   * Flushes each of an envelope's streams (stdout, stderr, or a value of {@code envelope.key}) that
   * has begun no line at or after {@code offset}. Without an envelope it does nothing.
   */
  public void flushQuietStreams(long offset, EventSink sink) {
    if (envelope != null) {
      input.sendTo(sink);
      envelope.flushQuiet(offset);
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

  /**
   * Leaves PHP's traces and Python's messages of several lines unjoined. A file's position of
   * version 1 is a count of the events that were cut so, and is only found again by the same rules.
   */
  public void cutAsVersion1(boolean version1) {
    input.cutsAsVersion1 = version1;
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
    writer.text(shape);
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
      int version = reader.version();
      if (version < 1 || version > StageState.VERSION) {
        throw new IOException("Cannot restore the breaker: unknown version " + version + ".");
      }
      String savedShape = reader.text("");
      if (!savedShape.equals(shape)) {
        throw new IOException(
            "Cannot restore the breaker: it was saved as (%s), but the options now say (%s)."
                .formatted(savedShape, shape));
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
        envelope == null ? Stage.NOTHING : envelope.heldOffset());
  }

  private void state(StageState state) {
    fed = state.number(fed);
    input.state(state);
    decoder.state(state);
  }

  private @Nullable Charset otherCharset() {
    return decoder.otherCharset();
  }
}
