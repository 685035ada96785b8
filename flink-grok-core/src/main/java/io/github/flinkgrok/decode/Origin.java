package io.github.flinkgrok.decode;

import org.apache.flink.annotation.Internal;

/**
 * Tells where in the input a stage's text came from. It knows the positions that are still held.
 */
@Internal
public interface Origin {
  /** The offset in the file's or message's own bytes. */
  long offset(long position);

  /** The input's line, from 1, for a position that comes after {@code linesBefore} line ends. */
  long line(long position, long linesBefore);
}
