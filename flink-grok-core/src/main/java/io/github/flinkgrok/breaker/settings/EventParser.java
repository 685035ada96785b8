package io.github.flinkgrok.breaker.settings;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Reject;
import java.io.Serializable;
import java.util.function.Function;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** The parser that a rule runs on each of its events. */
@Internal
public interface EventParser extends Serializable {
  /** For one thread: adds an event's fields, and returns null or the reject that it becomes. */
  Function<Event, @Nullable Reject> newInstance();
}
