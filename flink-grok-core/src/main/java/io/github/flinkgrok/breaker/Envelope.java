package io.github.flinkgrok.breaker;

import java.util.Locale;
import org.apache.flink.annotation.PublicEvolving;

/**
 * The values of {@code grok.envelope}: what a container runtime or a shipper wraps around each
 * line.
 */
@PublicEvolving
public enum Envelope {
  NONE,
  /** {@code 2025-03-05T10:00:00.1Z stdout F text}, as containerd and CRI-O write it. */
  CRI,
  /** {@code {"log":"text\n","stream":"stdout","time":"..."}}, from Docker's json-file driver. */
  DOCKER,
  /** A log shipper's JSON object, with the line under the key {@code grok.envelope.text}. */
  JSON;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
