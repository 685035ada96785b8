package io.github.flinkgrok.breaker.text;

import io.github.flinkgrok.grok.Expression;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.regex.Matcher;
import io.github.flinkgrok.regex.Outcome;
import org.apache.flink.annotation.Internal;

/** A matcher for one breaker. */
@Internal
public final class Search {
  /** The breakers of many keys share compiled code only while the expression is referred to. */
  @SuppressWarnings({"unused", "FieldCanBeLocal"})
  private final Expression expression;

  public final Matcher matcher;

  public Search(ExpressionSpec spec) {
    this.expression = spec.compile();
    this.matcher = expression.matcher();
  }

  public boolean finds(TextSpan text) {
    int start = text.afterByteOrderMark();
    return finds(text.bytes, start, text.end, start);
  }

  /** A search that reaches the matcher's limit has found nothing. */
  public boolean finds(byte[] bytes, int start, int end, int from) {
    return matcher.search(bytes, start, end, from) == Outcome.MATCH;
  }
}
