package io.github.flinkgrok.datastream.breaking;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Reject;
import java.io.IOException;
import org.apache.flink.annotation.Internal;

/** Receives the events of one active key, each with the record in which it begins. */
@Internal
public interface KeyOutput<T> {
  void event(Event event, Arrival<T> first);

  void reject(Reject reject, Arrival<T> first);

  /** Called before a checkpoint, with its key as the current one of keyed state. */
  default void saveState() throws IOException {}

  /** Called after the key's last event, with its key as the current one of keyed state. */
  default void clearState() {}
}
