package io.github.flinkgrok.breaker.text;

import io.github.flinkgrok.breaker.settings.Decoding;
import io.github.flinkgrok.decode.Origin;
import io.github.flinkgrok.decode.StageState;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.WantedFields;
import java.nio.charset.Charset;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** What all stages of a breaker share: which input they read, and who receives its events. */
@Internal
public final class BreakerInput implements Origin {
  public final Decoding decoding;
  public final WantedFields wanted;
  public String source;

  /** Adds the envelope's fields to an event; null without an envelope. */
  public @Nullable Consumer<Event> envelope;

  /** The charset of the input's byte-order mark, if that is not the declared one. */
  final Supplier<@Nullable Charset> otherCharset;

  /** See {@code Breaker.cutAsVersion1}. */
  public boolean cutsAsVersion1;

  /** The offset at which reading began. */
  public long startOffset;

  /** The part of a file whose events are wanted; null for all of it. */
  public final RangeGate.@Nullable Range range;

  private @Nullable EventSink sink;

  public BreakerInput(
      Decoding decoding,
      WantedFields wanted,
      String source,
      RangeGate.@Nullable Range range,
      Supplier<@Nullable Charset> otherCharset) {
    this.decoding = decoding;
    this.wanted = wanted;
    this.source = source;
    this.range = range;
    this.otherCharset = otherCharset;
  }

  public void sendTo(EventSink sink) {
    this.sink = sink;
  }

  EventSink sink() {
    return Objects.requireNonNull(sink);
  }

  @Override
  public long offset(long position) {
    return startOffset + position;
  }

  @Override
  public long line(long position, long linesBefore) {
    return startOffset == 0 ? linesBefore + 1 : Place.UNKNOWN;
  }

  public void state(StageState state) {
    startOffset = state.number(startOffset);
  }
}
