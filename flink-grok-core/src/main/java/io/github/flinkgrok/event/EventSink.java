package io.github.flinkgrok.event;

import org.apache.flink.annotation.Internal;

/** Receives, in order, what a breaker makes of its bytes. */
@Internal
public interface EventSink {
  /** The event is only valid during the call. */
  void event(Event event);

  void reject(Reject reject);

  /**
   * A reject from within an envelope.
   *
   * @param known has the envelope's fields and no text; it is only valid during the call
   */
  default void rejectInEnvelope(Reject reject, Event known) {
    reject(reject);
  }
}
