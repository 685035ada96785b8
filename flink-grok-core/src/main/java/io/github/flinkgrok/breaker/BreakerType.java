package io.github.flinkgrok.breaker;

import java.util.Locale;
import org.apache.flink.annotation.PublicEvolving;

/** The values of {@code grok.breaker}. */
@PublicEvolving
public enum BreakerType {
  NONE,
  LINE,
  REGEX,
  STARTS_WITH,
  INDENTED,
  STACK_TRACE,
  TIMESTAMP,
  JSON,
  JSON_ARRAY,
  CSV,
  HEADER,
  AZURE_VNET_FLOW;

  /** The name in options and in {@code _breaker}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Whether a line alone tells that it starts an event, so reading may begin at that line. */
  boolean canStartMidFile() {
    return switch (this) {
      case LINE, STARTS_WITH, INDENTED, TIMESTAMP, JSON -> true;
      default -> false;
    };
  }
}
