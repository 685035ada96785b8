package io.github.flinkgrok.convert.flow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
import io.github.flinkgrok.breaker.rules.ConditionMatcher;
import io.github.flinkgrok.config.JsExpression;
import io.github.flinkgrok.regex.Outcome;

/** A test of a value, as a step's {@code when} and as SQL. Only SAME can hold for an unset one. */
public enum Operator {
  IS_SET("%s != null", "%s IS NOT NULL"),
  IS_FILLED("%s", "%s <> ''"),
  SAME("%s == %s", "%s IS NOT DISTINCT FROM %s"),
  EQUALS("%s == %s", "%s = %s"),
  STARTS_WITH("%s.startsWith(%s)", "LEFT(%s, CHAR_LENGTH(%2$s)) = %2$s"),
  ENDS_WITH("%s.endsWith(%s)", "RIGHT(%s, CHAR_LENGTH(%2$s)) = %2$s"),
  INCLUDES("%s.includes(%s)", "POSITION(%2$s IN %1$s) > 0"),
  /** The operand is a JavaScript regex, as {@code /body/flags}. */
  MATCHES("%2$s.test(%1$s)", "REGEXP(%s, %s)"),
  NUMBER_LESS("%s < %s", "TRY_CAST(%s AS DOUBLE) < %s"),
  NUMBER_AT_MOST("%s <= %s", "TRY_CAST(%s AS DOUBLE) <= %s"),
  NUMBER_EQUALS("%s == %s", "TRY_CAST(%s AS DOUBLE) = %s"),
  NUMBER_AT_LEAST("%s >= %s", "TRY_CAST(%s AS DOUBLE) >= %s"),
  NUMBER_GREATER("%s > %s", "TRY_CAST(%s AS DOUBLE) > %s");

  final String js;
  final String sql;

  Operator(String js, String sql) {
    this.js = js;
    this.sql = sql;
  }

  boolean takesNumber() {
    return compareTo(NUMBER_LESS) >= 0;
  }

  /** The test of a field against a constant, as a {@code when}. */
  String when(String field, String operand) {
    boolean quoted = this != MATCHES && !takesNumber();
    return js.formatted(
        JsExpression.field(field), quoted ? new TextNode(operand).toString() : operand);
  }

  /** Tests a constant, exactly as a step would. */
  public boolean holds(String subject, String operand) {
    ConditionMatcher matcher = new ConditionMatcher(JsExpression.filter(when("x", operand)));
    byte[] bytes = subject.getBytes(UTF_8);
    matcher.set(0, bytes, 0, bytes.length);
    return matcher.test() == Outcome.MATCH;
  }
}
