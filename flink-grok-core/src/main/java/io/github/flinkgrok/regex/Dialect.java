package io.github.flinkgrok.regex;

import org.apache.flink.annotation.Internal;

/** How an expression is written. */
@Internal
public enum Dialect {
  /** Logstash's: Oniguruma's Ruby syntax, with {@code %{...}} tokens. */
  GROK,
  /** That of {@code java.util.regex}. */
  REGEX,
  /** Dissect's: keys between literal delimiters. */
  DISSECT
}
