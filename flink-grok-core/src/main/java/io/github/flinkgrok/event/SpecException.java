package io.github.flinkgrok.event;

import org.apache.flink.annotation.PublicEvolving;

/**
 * A mistake in an expression, option or column, found before any event is read. The message is
 * written for the user and is complete without a stack trace.
 */
@PublicEvolving
public class SpecException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  public SpecException(String message) {
    super(message);
  }

  public SpecException(String message, Throwable cause) {
    super(message, cause);
  }
}
