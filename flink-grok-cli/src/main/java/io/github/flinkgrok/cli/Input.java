package io.github.flinkgrok.cli;

import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.InputStream;

/** A file that the user named, or {@code -} for standard input. */
record Input(String argument) {
  static final Input STANDARD = new Input("-");

  /** What messages call it. */
  String name() {
    return equals(STANDARD) ? "standard input" : argument;
  }

  InputStream open(InputStream standardInput) {
    try {
      return equals(STANDARD) ? standardInput : new FileInputStream(argument);
    } catch (FileNotFoundException e) {
      throw Failure.usage("Cannot read " + e.getMessage() + ".");
    }
  }
}
