package io.github.flinkgrok.sql;

import org.apache.flink.annotation.PublicEvolving;

/**
 * {@code GROK(input, expr [, schema [, options]])}: exactly one row per input, which is all NULL
 * for NULL input or a reject.
 *
 * <pre>{@code lines.joinLateral(call(GrokFunction.class, $("line"), "%{IP:client}"))}</pre>
 */
@PublicEvolving
public final class GrokFunction extends ExpressionFunction {
  private static final long serialVersionUID = 1L;

  public GrokFunction() {
    super("grok.pattern");
  }
}
