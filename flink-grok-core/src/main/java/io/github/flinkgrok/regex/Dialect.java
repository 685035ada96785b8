package io.github.flinkgrok.regex;

/** How an expression is written. */
public enum Dialect {
  /** Logstash's: Oniguruma's Ruby syntax, with {@code %{...}} tokens. */
  GROK,
  /** That of {@code java.util.regex}. */
  REGEX
}
