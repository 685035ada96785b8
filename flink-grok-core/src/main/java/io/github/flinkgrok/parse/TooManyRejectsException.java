package io.github.flinkgrok.parse;

import org.apache.flink.annotation.PublicEvolving;

/**
 * Ends a job whose rejects are more than it tolerates. The message is written for the user and is
 * complete without a stack trace.
 */
@PublicEvolving
public final class TooManyRejectsException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public TooManyRejectsException(String message) {
    super(message);
  }
}
