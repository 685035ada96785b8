package io.github.flinkgrok.config;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.event.SpecException;
import java.io.Serializable;
import java.util.Map;
import org.apache.flink.annotation.PublicEvolving;

/**
 * Says how bytes become rows. It is immutable and self-contained: pattern files are read when it is
 * made, and never again.
 *
 * <pre>{@code
 * GrokSpec spec = GrokSpec.builder().pattern("%{IP:client} %{INT:sent:int}").build();
 * DataStream<Row> rows = GrokStreams.parse(lines, spec).rows();
 * }</pre>
 */
@PublicEvolving
public final class GrokSpec implements Serializable {
  private static final long serialVersionUID = 1L;

  final ResolvedSpec resolved;

  private GrokSpec(ResolvedSpec resolved) {
    this.resolved = resolved;
  }

  public static GrokSpecBuilder builder() {
    return new GrokSpecBuilder();
  }

  /**
   * Reads options whose keys begin with {@code grok.}.
   *
   * @param defaultBreaker the breaker if the options name none
   * @throws SpecException if a key is unknown, a value is bad, or two options contradict each other
   */
  public static GrokSpec fromOptions(Map<String, String> options, BreakerType defaultBreaker) {
    return new GrokSpec(ResolvedSpec.fromOptions(options, defaultBreaker));
  }

  /** The options that it was made of. */
  public Map<String, String> options() {
    return resolved.options();
  }
}
