package io.github.flinkgrok.event;

/** Receives, in order, what a breaker makes of its bytes. */
public interface EventSink {
  /** The event is only valid during the call. */
  void event(Event event);

  void reject(Reject reject);
}
