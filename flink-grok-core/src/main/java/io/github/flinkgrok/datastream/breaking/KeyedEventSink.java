package io.github.flinkgrok.datastream.breaking;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Reject;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** Receives each key's events and rejects, with the record in which they begin. */
@Internal
public interface KeyedEventSink<T> {
  void event(Object key, Event event, Arrival<T> first);

  /**
   * Takes a reject.
   *
   * @param known as in {@link EventSink#rejectInEnvelope}; null without an envelope
   */
  void reject(Object key, Reject reject, @Nullable Event known, Arrival<T> first);
}
