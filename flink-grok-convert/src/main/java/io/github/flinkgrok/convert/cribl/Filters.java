package io.github.flinkgrok.convert.cribl;

import static io.github.flinkgrok.convert.ddl.CreateTable.literal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.breaker.rules.Condition;
import io.github.flinkgrok.convert.script.Laterals;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Outcome;
import java.util.List;
import java.util.Map;

/** Writes a function's filter as SQL that is TRUE exactly where JavaScript's value is true. */
record Filters(EventFields fields, Laterals laterals) {
  static final String ALWAYS = "TRUE";

  String sql(Condition condition) {
    if (condition instanceof Condition.All all) {
      return join(all.parts(), " AND ", ALWAYS);
    } else if (condition instanceof Condition.Any any) {
      return join(any.parts(), " OR ", "FALSE");
    } else if (condition instanceof Condition.Not not) {
      return not(sql(not.other()));
    } else if (condition instanceof Condition.Matches matches) {
      return matches(fields.get(matches.subject().name()), matches.regex());
    }
    Condition.Compares compares = (Condition.Compares) condition;
    EventFields.Value value = fields.get(compares.subject().name());
    String text = literal(compares.text());
    String test = compares(value.text(), compares.comparison(), compares.text());
    if (!value.array() || compares.comparison() == Condition.Comparison.EQUALS) {
      return test;
    }
    // A field is an array only if it has several values, and that has other methods than a string.
    return "CASE WHEN CARDINALITY(%s) = 1 THEN %s%s END"
        .formatted(
            value.sql(),
            test,
            compares.comparison() == Condition.Comparison.INCLUDES
                ? " ELSE ARRAY_CONTAINS(" + value.sql() + ", " + text + ")"
                : "");
  }

  /** A test of a missing field is NULL in SQL, and its opposite is true in JavaScript. */
  static String not(String sql) {
    return "((" + sql + ") IS NOT TRUE)";
  }

  private String join(List<Condition> parts, String operator, String none) {
    String joined = parts.stream().map(this::sql).collect(joining(operator));
    return parts.isEmpty() ? none : parts.size() == 1 ? joined : "(" + joined + ")";
  }

  private static String compares(String value, Condition.Comparison comparison, String text) {
    int length = text.codePointCount(0, text.length());
    return switch (comparison) {
      case EQUALS -> value + " = " + literal(text);
      case STARTS_WITH -> "LEFT(%s, %s) = %s".formatted(value, length, literal(text));
      case ENDS_WITH -> "RIGHT(%s, %s) = %s".formatted(value, length, literal(text));
      case INCLUDES -> "POSITION(%s IN %s) > 0".formatted(literal(text), value);
    };
  }

  /** Uses our matcher, which no text can stall. JavaScript tests a missing field as "undefined". */
  private String matches(EventFields.Value value, ExpressionSpec regex) {
    byte[] missing = "undefined".getBytes(UTF_8);
    String input =
        regex.compile().matcher().search(missing, 0, missing.length, 0) == Outcome.MATCH
            ? "COALESCE(" + value.text() + ", 'undefined')"
            : value.text();
    return laterals
            .call(Dialect.REGEX, input, regex.source(), "_pattern INT", Map.of())
            .column("_pattern")
        + " IS NOT NULL";
  }
}
