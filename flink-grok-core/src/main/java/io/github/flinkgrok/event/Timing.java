package io.github.flinkgrok.event;

import java.io.Serializable;
import java.util.Map;
import org.apache.flink.annotation.Internal;

/**
 * What a breaker or its rule says about finding an event's time.
 *
 * @param options {@code time.source}, {@code time.anchor}, {@code time.format}, {@code
 *     time.scan-bytes}, {@code time.earliest}, {@code time.latest} and {@code timezone}, as far as
 *     the rule sets them, written as a user would write those options but without {@code grok.}
 * @param current whether the event's text is not searched, and its time is the reference time
 */
@Internal
public record Timing(Map<String, String> options, boolean current) implements Serializable {
  public static final Timing UNSET = new Timing(Map.of(), false);

  public Timing {
    options = Map.copyOf(options);
  }
}
