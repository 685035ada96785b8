package io.github.flinkgrok.config;

import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import java.util.Map;
import org.apache.flink.annotation.Internal;

/** Expressions that stand outside a spec, but know its patterns. */
@Internal
public final class Expressions {
  private Expressions() {}

  /**
   * A grok expression that is searched for.
   *
   * @param options those of a spec, whose definitions and pattern files apply
   * @throws SpecException if the expression is wrong
   */
  public static ExpressionSpec grok(String expression, Map<String, String> options) {
    return ExpressionSpec.of(
        Dialect.GROK, expression, ExtractionOptions.library(new Options(options)), Extent.ANYWHERE);
  }
}
