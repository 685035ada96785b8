package io.github.flinkgrok.sql;

import org.apache.flink.annotation.PublicEvolving;

/** {@code GROK_REGEX(input, expr [, schema [, options]])}: {@link GrokFunction} for a regex. */
@PublicEvolving
public final class GrokRegexFunction extends ExpressionFunction {
  private static final long serialVersionUID = 1L;

  public GrokRegexFunction() {
    super("grok.regex");
  }
}
