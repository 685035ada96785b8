package io.github.flinkgrok.parse;

/**
 * Ends a job whose rejects are more than it tolerates. The message is written for the user and is
 * complete without a stack trace.
 */
public final class TooManyRejectsException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  TooManyRejectsException(String message) {
    super(message);
  }
}
