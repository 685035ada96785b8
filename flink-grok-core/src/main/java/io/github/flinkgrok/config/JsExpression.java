package io.github.flinkgrok.config;

import static io.github.flinkgrok.config.JsTokens.NAME;
import static io.github.flinkgrok.config.JsTokens.NUMBER;
import static io.github.flinkgrok.config.JsTokens.REGEX;
import static io.github.flinkgrok.config.JsTokens.STRING;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.breaker.rules.Condition;
import io.github.flinkgrok.breaker.rules.Condition.Comparison;
import io.github.flinkgrok.breaker.rules.Condition.Order;
import io.github.flinkgrok.breaker.rules.Condition.Subject;
import io.github.flinkgrok.event.SpecException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.flink.annotation.Internal;

/**
 * Reads the subset of JavaScript in which steps, Cribl's rules and its filters state conditions,
 * and refuses the rest by name.
 */
@Internal
public final class JsExpression {
  private static final int DEEPEST = 50;

  /** Cribl's name for the event, as in {@code __e['any name']}. */
  private static final String EVENT = "__e";

  private static final Pattern BOOLEAN = Pattern.compile("true|false");
  private static final Pattern NULL = Pattern.compile("null|undefined");
  private static final Pattern KEYWORD = Pattern.compile("true|false|null|undefined|typeof|new");
  private static final Pattern INDEX = Pattern.compile("-?\\d{1,9}");
  private static final Pattern OPERATOR = Pattern.compile("[=!]==?|[<>]=?");
  private static final Map<String, Order> ORDERS =
      Map.of("<", Order.LESS, "<=", Order.AT_MOST, ">=", Order.AT_LEAST, ">", Order.GREATER);
  private static final Map<String, Comparison> METHODS =
      Map.of(
          "startsWith", Comparison.STARTS_WITH,
          "endsWith", Comparison.ENDS_WITH,
          "includes", Comparison.INCLUDES);

  private final String text;
  private final JsTokens tokens;
  private int depth;

  private JsExpression(String text) {
    this.text = text;
    this.tokens = new JsTokens(text);
  }

  /** Reads a condition on any fields. */
  public static Condition filter(String text) {
    JsExpression expression = new JsExpression(text);
    Condition condition = expression.any();
    expression.expect("");
    return condition;
  }

  /** How a condition refers to a field, whatever its name. */
  public static String field(String name) {
    boolean plain = NAME.matcher(name).matches() && !KEYWORD.matcher(name).matches();
    return plain && !name.equals(EVENT) ? name : EVENT + "[" + JsTokens.quoted(name) + "]";
  }

  /** The value of a string, number or boolean literal. */
  public static String constant(String text) {
    JsTokens tokens = new JsTokens(text);
    if (!tokens.peek(1).isEmpty()
        || !(tokens.isAt(STRING) || tokens.isAt(NUMBER) || tokens.isAt(BOOLEAN))) {
      throw new SpecException(
          "The value %s is not supported: write a quoted string, a number, true or false."
              .formatted(quote(text)));
    }
    return tokens.isAt(STRING) ? JsTokens.unquote(tokens.next()) : tokens.next();
  }

  private Condition any() {
    return new Condition.Any(
        series("||", () -> new Condition.All(series("&&", () -> unary(/* negated= */ false)))));
  }

  private <T> List<T> series(String operator, Supplier<T> part) {
    List<T> parts = new ArrayList<>();
    do {
      parts.add(part.get());
    } while (tokens.take(operator));
    return List.copyOf(parts);
  }

  private Condition unary(boolean negated) {
    if (++depth > DEEPEST) {
      throw new SpecException("A condition is nested more than " + DEEPEST + " deep.");
    }
    Condition condition = tokens.take("!") ? new Condition.Not(unary(true)) : primary(negated);
    if (negated && tokens.isAt(OPERATOR)) {
      throw new SpecException(
          ("The condition %s uses %s after '!', which JavaScript applies first."
                  + " Write a != b, or put the comparison in parentheses, as in !(a < b).")
              .formatted(quote(text), quote(tokens.peek())));
    }
    depth--;
    return condition;
  }

  /** No comparison may follow a {@code !}: in JavaScript, {@code !a == b} compares {@code !a}. */
  private Condition primary(boolean negated) {
    if (tokens.take("(")) {
      return closed(any());
    }
    if (tokens.take("[")) {
      return listTest();
    }
    if (tokens.isAt(REGEX)) {
      String regex = tokens.next();
      expect(".", "test", "(");
      return closed(matches(subject(), regex));
    }
    if (!negated && isAtLiteral() && OPERATOR.matcher(tokens.peek(1)).matches()) {
      BiFunction<Subject, Order, Condition> literal = literal();
      return comparison(order -> literal.apply(subject(), order.reversed()));
    }
    if (tokens.isAt(BOOLEAN)) {
      return tokens.next().equals("true")
          ? new Condition.All(List.of())
          : new Condition.Any(List.of());
    }
    Subject subject = subject();
    if (tokens.take(".")) {
      return method(subject, negated);
    }
    if (negated || !tokens.isAt(OPERATOR)) {
      return new Condition.IsFilled(subject);
    }
    return comparison(
        order ->
            order == Order.EQUAL && !isAtLiteral()
                ? new Condition.Same(subject, subject())
                : literal().apply(subject, order));
  }

  /** Reads an operator, and has {@code rightSide} read what follows it. */
  private Condition comparison(Function<Order, Condition> rightSide) {
    String operator = require(OPERATOR);
    Condition condition = rightSide.apply(ORDERS.getOrDefault(operator, Order.EQUAL));
    return operator.startsWith("!") ? new Condition.Not(condition) : condition;
  }

  private boolean isAtLiteral() {
    return tokens.isAt(STRING) || tokens.isAt(NUMBER) || tokens.isAt(BOOLEAN) || tokens.isAt(NULL);
  }

  /** Reads a literal, and returns how to compare a field with it. */
  private BiFunction<Subject, Order, Condition> literal() {
    if (tokens.isAt(NUMBER)) {
      BigDecimal number = new BigDecimal(tokens.next());
      return (subject, order) -> new Condition.OrdersNumber(subject, order, number);
    }
    if (tokens.isAt(NULL)) {
      String word = tokens.next();
      return (subject, order) -> {
        if (order != Order.EQUAL) {
          throw unsupported(word);
        }
        return new Condition.Not(new Condition.IsSet(subject));
      };
    }
    String value = tokens.isAt(BOOLEAN) ? tokens.next() : string();
    return (subject, order) ->
        order == Order.EQUAL
            ? new Condition.Compares(subject, Comparison.EQUALS, value)
            : new Condition.OrdersText(subject, order, value);
  }

  /** Reads {@code ['a', 'b'].includes(field)}, from after its bracket. */
  private Condition listTest() {
    List<BiFunction<Subject, Order, Condition>> items =
        tokens.peek().equals("]") ? List.of() : series(",", this::literal);
    expect("]", ".", "includes", "(");
    Subject subject = subject();
    return closed(
        new Condition.Any(items.stream().map(item -> item.apply(subject, Order.EQUAL)).toList()));
  }

  private Condition method(Subject subject, boolean negated) {
    if (!negated && tokens.take("indexOf")) {
      expect("(");
      String sought = closed(string());
      return comparison(
          order ->
              new Condition.OrdersIndex(subject, sought, order, Integer.parseInt(require(INDEX))));
    }
    if (tokens.take("match")) {
      expect("(");
      String literal = tokens.isAt(STRING) ? JsRegex.literal(string()) : require(REGEX);
      return closed(matches(subject, literal));
    }
    Comparison comparison = METHODS.get(tokens.peek());
    if (comparison == null) {
      throw unsupported(tokens.peek());
    }
    expect(tokens.peek(), "(");
    return closed(new Condition.Compares(subject, comparison, string()));
  }

  /** Reads {@code a.b}, {@code a['b']} or {@code __e['a.b']}, which all name one field. */
  private Subject subject() {
    if (tokens.isAt(KEYWORD)) {
      throw unsupported(tokens.peek());
    }
    List<String> path = new ArrayList<>(List.of(require(NAME)));
    while (isAtProperty() || tokens.peek().equals("[")) {
      if (tokens.next().equals(".")) {
        path.add(require(NAME));
      } else {
        path.add(string());
        expect("]");
      }
    }
    boolean ofEvent = path.size() > 1 && path.get(0).equals(EVENT);
    return new Subject(String.join(".", path.subList(ofEvent ? 1 : 0, path.size())));
  }

  /** A method is no part of a field's name, and neither is JavaScript's {@code length}. */
  private boolean isAtProperty() {
    return tokens.peek().equals(".")
        && !tokens.peek(1).equals("length")
        && !tokens.peek(2).equals("(");
  }

  private static Condition matches(Subject subject, String literal) {
    return new Condition.Matches(subject, CutOptions.regex(JsRegex.translate(literal)), literal);
  }

  private String string() {
    return JsTokens.unquote(require(STRING));
  }

  private <T> T closed(T inner) {
    expect(")");
    return inner;
  }

  private String require(Pattern kind) {
    if (!tokens.isAt(kind)) {
      throw unsupported(tokens.peek());
    }
    return tokens.next();
  }

  private void expect(String... wanted) {
    for (String token : wanted) {
      if (!tokens.take(token)) {
        throw unsupported(tokens.peek());
      }
    }
  }

  private SpecException unsupported(String token) {
    return new SpecException(
        ("The condition %s %s. A condition can use fields, strings, numbers, true, false, null,"
                + " ==, !=, <, <=, >, >=, !, &&, ||, /regex/.test(), [...].includes(), startsWith,"
                + " endsWith, includes, indexOf and match. Write an unusual name as __e['a-b'].")
            .formatted(
                quote(text),
                token.isEmpty()
                    ? "ends too early"
                    : "uses " + quote(token) + ", which is not supported there"));
  }
}
