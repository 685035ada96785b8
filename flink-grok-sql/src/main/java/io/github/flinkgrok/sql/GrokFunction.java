package io.github.flinkgrok.sql;

/**
 * {@code GROK(input, expr [, schema [, options]])}: exactly one row per input, which is all NULL
 * for NULL input or a reject.
 *
 * <pre>{@code lines.joinLateral(call(GrokFunction.class, $("line"), "%{IP:client}"))}</pre>
 */
public final class GrokFunction extends ExpressionFunction {
  private static final long serialVersionUID = 1L;

  public GrokFunction() {
    super("grok.pattern");
  }
}
