package io.github.flinkgrok.regex;

import org.apache.flink.annotation.Internal;

/** How a search ended. */
@Internal
public enum Outcome {
  MATCH,
  NO_MATCH,
  /** The search passed the interpreter's limit of memory or steps. */
  LIMIT,
  /** Only from a partial search: the answer depends on text that has not arrived. */
  NEEDS_MORE
}
