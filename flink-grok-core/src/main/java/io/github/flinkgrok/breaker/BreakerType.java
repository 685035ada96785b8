package io.github.flinkgrok.breaker;

import java.util.Locale;

/** The values of {@code grok.breaker}. */
public enum BreakerType {
  NONE,
  LINE;

  /** The name in options and in {@code _breaker}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
