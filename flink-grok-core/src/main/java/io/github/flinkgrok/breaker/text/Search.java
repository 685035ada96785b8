package io.github.flinkgrok.breaker.text;

import io.github.flinkgrok.event.Event;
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

  public Outcome in(TextSpan text) {
    int start = text.afterByteOrderMark();
    return matcher.search(text.bytes, start, text.end, start);
  }

  public Outcome in(Event event) {
    return matcher.search(event.bytes(), event.start(), event.end(), event.start());
  }

  /** For the built-in expressions: a search that reaches the matcher's limit has found nothing. */
  public boolean finds(TextSpan text) {
    return in(text) == Outcome.MATCH;
  }
}
