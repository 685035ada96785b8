package io.github.flinkgrok.cli;

import picocli.CommandLine.ExitCode;

/** Ends a command with a message, no stack trace, and an exit status. */
final class CommandFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int status;

  private CommandFailure(int status, String message) {
    super(message);
    this.status = status;
  }

  /** The command was given something that it cannot run. */
  static CommandFailure usage(String message) {
    return new CommandFailure(ExitCode.USAGE, message);
  }

  /** The work began, and failed. */
  static CommandFailure job(String message) {
    return new CommandFailure(ExitCode.SOFTWARE, message);
  }

  int status() {
    return status;
  }
}
