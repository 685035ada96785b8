package io.github.flinkgrok.parse.extract;

import org.jspecify.annotations.Nullable;

/** The expressions or the parser of a step. */
sealed interface TextReader permits ExpressionListReader, ParserReader {
  /** Sets the fields of a text. Returns null, or why it cannot; after a miss no field is set. */
  @Nullable Fault read(byte[] bytes, int start, int end);

  /** The first expression that matched the last text, from 1; else 0. */
  default int matched() {
    return 0;
  }

  default long handOvers() {
    return 0;
  }
}
