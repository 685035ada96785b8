package io.github.flinkgrok.regex;

/** How a search ended. */
public enum Outcome {
  MATCH,
  NO_MATCH,
  /** The search passed the interpreter's limit of memory or steps. */
  LIMIT,
  /** Only from a partial search: the answer depends on text that has not arrived. */
  NEEDS_MORE
}
