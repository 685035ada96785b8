package io.github.flinkgrok.datastream.breaking;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Reject;
import org.apache.flink.annotation.Internal;

/** Receives each key's events and rejects, with the record in which they begin. */
@Internal
public interface KeyedEventSink<T> {
  void event(Object key, Event event, Arrival<T> first);

  void reject(Object key, Reject reject, Arrival<T> first);
}
