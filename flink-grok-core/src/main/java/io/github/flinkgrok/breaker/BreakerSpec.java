package io.github.flinkgrok.breaker;

import io.github.flinkgrok.event.Timing;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;

/**
 * How bytes become events.
 *
 * @param flushTimeout on a stream, the silence after which {@link Breaker#flush} is due
 */
public record BreakerSpec(Decoding decoding, Rule rule, Duration flushTimeout)
    implements Serializable {

  /** A breaker for one file, message or stream, which is named {@code source} in rejects. */
  public Breaker newBreaker(String source) {
    return new Breaker(this, source);
  }

  /** Whether events have fields whose names are only known at run time. */
  public boolean givesFields() {
    return false;
  }

  /**
   * Whether reading may begin at the offset of any event that reached {@code EventSink.event}, with
   * {@link Breaker#startAt} and no other state. The offset of a breaker's reject will not do: it
   * may be a piece from the middle of a long event.
   */
  public boolean seekable() {
    return decoding.charset().equals("UTF-8") && rule.cut().type() == BreakerType.LINE;
  }

  /** Every {@link Timing} that an event can carry. */
  public List<Timing> timings() {
    return List.of(rule.timing());
  }
}
