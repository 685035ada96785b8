package io.github.flinkgrok.datastream;

import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Reject;
import java.util.List;
import java.util.Map;
import org.apache.flink.annotation.PublicEvolving;
import org.apache.flink.api.common.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * What a breaker cut from a stream of records: an event, or a reject, which travels with the events
 * so that it cannot be lost. {@link GrokStreams#parse} takes both.
 *
 * @param <T> the type of the records
 */
@TypeInfo(StreamEventType.Factory.class)
@PublicEvolving
public final class StreamEvent<T> {
  private final T record;
  final EventCopy copy;

  StreamEvent(T record, EventCopy copy) {
    this.record = record;
    this.copy = copy;
  }

  /** The record in which the text begins. */
  public T record() {
    return record;
  }

  public String text() {
    return copy.text();
  }

  /** Its source is the key. */
  public Place place() {
    return copy.place;
  }

  /** The breaker, or the {@code ruleset:rule}, that cut the event; empty for a reject. */
  public String breaker() {
    return copy.breaker;
  }

  /** The values of each field that the envelope, and then the breaker, gave, in order. */
  public Map<String, List<String>> fields() {
    return copy.fields();
  }

  /** Why the text is no event; null if it is one. */
  public @Nullable Reject reject() {
    return copy.reject;
  }

  @Override
  public String toString() {
    return copy.reject == null ? text() : copy.reject.toString();
  }
}
