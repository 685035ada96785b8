package io.github.flinkgrok.breaker.envelope;

import io.github.flinkgrok.breaker.text.LineHandler;
import io.github.flinkgrok.event.Event;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** Takes the wrapped lines of a file, and gives each of the streams in it a breaker of its own. */
@Internal
public interface EnvelopeLines extends LineHandler {
  /** Adds the envelope's fields to an event that one of the streams is sending, and to no other. */
  void addFields(Event event);

  /** Flushes each stream that has begun no line at or after this offset of the input. */
  void flushQuiet(long offset);

  /** As {@link #held}, but an offset in the input, since each stream counts its own positions. */
  long heldOffset();

  /** A copy on one line of a message that is one envelope on several; else null. */
  default byte @Nullable [] onOneLine(byte[] message, int start, int end) {
    return null;
  }
}
