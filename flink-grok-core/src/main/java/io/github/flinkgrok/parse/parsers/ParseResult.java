package io.github.flinkgrok.parse.parsers;

import org.apache.flink.annotation.Internal;

/** What a {@link FieldParser} made of a text. */
@Internal
public enum ParseResult {
  HIT,
  /** The text is not in the parser's format. */
  MISS,
  /** The text begins in the parser's format, but has a broken quote, escape or header. */
  MALFORMED
}
