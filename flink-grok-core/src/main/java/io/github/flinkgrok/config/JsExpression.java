package io.github.flinkgrok.config;

import static io.github.flinkgrok.event.Messages.quote;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.github.flinkgrok.breaker.rules.Condition;
import io.github.flinkgrok.breaker.rules.Condition.Comparison;
import io.github.flinkgrok.breaker.rules.Condition.Subject;
import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.annotation.Internal;

/**
 * Reads the JavaScript that Cribl's rules and filters use in practice, and refuses the rest by
 * name.
 */
@Internal
public final class JsExpression {
  private static final int LONGEST = 10_000;
  private static final int DEEPEST = 50;

  // The loops are possessive, so that they need no stack.
  private static final String STRING =
      "'(?:[^'\\\\]|\\\\.)*+'|\"(?:[^\"\\\\]|\\\\.)*+\"|`[^`\\\\$\"]*+`";
  private static final String REGEX = "/(?:[^/\\\\\\[]|\\\\.|\\[(?:[^]\\\\]|\\\\.)*+])++/[a-z]*";
  private static final String NAME = "(?!length$)[a-zA-Z_$][\\w$]*";
  private static final Pattern TOKEN =
      Pattern.compile(STRING + "|" + REGEX + "|[\\w$]+|[=!]==?|&&|\\|\\||\\S");
  private static final Map<String, Comparison> METHODS =
      Map.of(
          "startsWith", Comparison.STARTS_WITH,
          "endsWith", Comparison.ENDS_WITH,
          "includes", Comparison.INCLUDES);
  private static final JsonMapper STRINGS =
      JsonMapper.builder()
          .enable(
              JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .enable(JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER)
          .build();

  private final String text;
  private final boolean anyField;
  private final List<String> tokens = new ArrayList<>();
  private int next;
  private int depth;

  private JsExpression(String text, boolean anyField) {
    this.text = text;
    this.anyField = anyField;
    for (Matcher token = TOKEN.matcher(bounded(text)); token.find(); ) {
      tokens.add(token.group());
    }
    tokens.add("");
  }

  /** A rule's condition, on {@code _raw} and {@code source}. */
  static Condition condition(String text) {
    return new JsExpression(text, false).whole();
  }

  /** A pipeline's filter, on any field. It is for translation: only a condition can be compiled. */
  public static Condition filter(String text) {
    return new JsExpression(text, true).whole();
  }

  private Condition whole() {
    Condition condition = any();
    expect("");
    return condition;
  }

  /** The value of a string, number or boolean literal. */
  static String constant(String text) {
    String literal = bounded(text).strip();
    if (literal.matches("true|false|-?\\d+(?:\\.\\d+)?")) {
      return literal;
    }
    if (!literal.matches(STRING)) {
      throw new SpecException(
          "The value %s is not supported: write a quoted string, a number, true or false."
              .formatted(quote(text)));
    }
    return unquote(literal);
  }

  private static String bounded(String text) {
    if (text.length() > LONGEST) {
      throw new SpecException("An expression is longer than " + LONGEST + " characters.");
    }
    return text;
  }

  private Condition any() {
    return new Condition.Any(series("||", () -> new Condition.All(series("&&", this::unary))));
  }

  private List<Condition> series(String operator, Supplier<Condition> part) {
    List<Condition> parts = new ArrayList<>();
    do {
      parts.add(part.get());
    } while (take(operator));
    return List.copyOf(parts);
  }

  private Condition unary() {
    if (++depth > DEEPEST) {
      throw new SpecException("A condition is nested more than " + DEEPEST + " deep.");
    }
    Condition condition = take("!") ? new Condition.Not(unary()) : primary();
    depth--;
    return condition;
  }

  private Condition primary() {
    // In JavaScript, !a == b compares !a.
    boolean negated = next > 0 && tokens.get(next - 1).equals("!");
    if (take("true")) {
      return new Condition.All(List.of());
    }
    if (take("false")) {
      return new Condition.Any(List.of());
    }
    if (take("(")) {
      return closed(any());
    }
    if (peek().length() > 1 && peek().startsWith("/")) {
      String regex = JsRegex.translate(tokens.get(next++));
      expect(".", "test", "(");
      return closed(new Condition.Matches(subject(), CutOptions.regex(regex)));
    }
    if (!negated && peek().matches(STRING)) {
      String value = string();
      boolean equal = equality();
      return equalTo(subject(), value, equal);
    }
    Subject subject = subject();
    if (negated || peek().equals(".")) {
      expect(".");
      Comparison comparison = METHODS.get(peek());
      if (comparison == null) {
        throw unsupported();
      }
      expect(peek(), "(");
      return closed(new Condition.Compares(subject, comparison, string()));
    }
    boolean equal = equality();
    return equalTo(subject, string(), equal);
  }

  private static Condition equalTo(Subject subject, String value, boolean equal) {
    Condition same = new Condition.Compares(subject, Comparison.EQUALS, value);
    return equal ? same : new Condition.Not(same);
  }

  private boolean equality() {
    if (!peek().matches("[=!]==?")) {
      throw unsupported();
    }
    return tokens.get(next++).startsWith("=");
  }

  private Subject subject() {
    if (!peek().matches(anyField ? NAME : "_raw|source")) {
      throw unsupported();
    }
    StringBuilder name = new StringBuilder(tokens.get(next++));
    while (anyField
        && peek().equals(".")
        && tokens.get(next + 1).matches(NAME)
        && !tokens.get(next + 2).equals("(")) {
      name.append('.').append(tokens.get(next + 1));
      next += 2;
    }
    return new Subject(name.toString());
  }

  private String string() {
    if (!peek().matches(STRING)) {
      throw unsupported();
    }
    return unquote(tokens.get(next++));
  }

  private static String unquote(String literal) {
    if (literal.startsWith("`")) {
      return literal.substring(1, literal.length() - 1);
    }
    // JSON lacks these three escapes. Pairs are matched so that an escaped backslash is passed
    // over.
    String json =
        Pattern.compile("\\\\.")
            .matcher(literal)
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        switch (escape.group()) {
                          case "\\x" -> "\\u00";
                          case "\\0" -> "\\u0000";
                          case "\\v" -> "\\u000b";
                          default -> escape.group();
                        }));
    try {
      return STRINGS.readValue(json, String.class);
    } catch (JsonProcessingException e) {
      throw new SpecException("The string " + quote(literal) + " has a bad escape.", e);
    }
  }

  private Condition closed(Condition condition) {
    expect(")");
    return condition;
  }

  private String peek() {
    return tokens.get(next);
  }

  private boolean take(String token) {
    boolean found = peek().equals(token);
    next += found ? 1 : 0;
    return found;
  }

  private void expect(String... wanted) {
    for (String token : wanted) {
      if (!take(token)) {
        throw unsupported();
      }
    }
  }

  private SpecException unsupported() {
    return new SpecException(
        ("The condition %s %s. A condition can use true, false, /regex/.test(), ==, ===, !=, !==,"
                + " !, &&, ||, startsWith, endsWith and includes, on %s.")
            .formatted(
                quote(text),
                peek().isEmpty()
                    ? "ends too early"
                    : "uses " + quote(peek()) + ", which is not supported there",
                anyField ? "fields and strings" : "_raw and source"));
  }
}
