package io.github.flinkgrok.cli;

import picocli.CommandLine.ExitCode;

/** Ends a command with a message, no stack trace, and an exit status. */
final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;

  private Failure(int status, String message) {
    super(message);
    this.status = status;
  }

  /** The command was given something that it cannot run. */
  static Failure usage(String message) {
    return new Failure(ExitCode.USAGE, message);
  }

  /** The work began, and failed. */
  static Failure job(String message) {
    return new Failure(ExitCode.SOFTWARE, message);
  }

  int status() {
    return status;
  }
}
