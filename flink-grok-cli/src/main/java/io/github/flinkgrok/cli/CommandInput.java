package io.github.flinkgrok.cli;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.InputStream;
import java.util.OptionalLong;

/** A file that the user named, or {@code -} for standard input. */
record CommandInput(String argument) {
  static final CommandInput STANDARD = new CommandInput("-");

  /** What messages call it. */
  String name() {
    return equals(STANDARD) ? "standard input" : argument;
  }

  /** In epoch milliseconds. A pipe has none. */
  OptionalLong modificationTime() {
    File file = new File(argument);
    return !equals(STANDARD) && file.isFile()
        ? OptionalLong.of(file.lastModified())
        : OptionalLong.empty();
  }

  InputStream open(InputStream standardInput) {
    try {
      return equals(STANDARD) ? standardInput : new FileInputStream(argument);
    } catch (FileNotFoundException e) {
      throw CommandFailure.usage("Cannot read " + e.getMessage() + ".");
    }
  }
}
