package io.github.flinkgrok.breaker.rules;

import io.github.flinkgrok.grok.ExpressionSpec;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;

/**
 * A test of fields, which chooses a stream's rule or decides whether a step runs. {@link
 * ConditionMatcher} evaluates it. Unless its comment says otherwise, a test of a field that is not
 * set is false.
 */
@Internal
public sealed interface Condition extends Serializable {
  /** The fields that the condition reads, each once. {@code _raw} stands for the text. */
  default List<String> fields() {
    return subjects().map(Subject::name).distinct().toList();
  }

  Stream<Subject> subjects();

  /** The field that a test is about. */
  record Subject(String name) implements Serializable {}

  /** How a subject is compared with a text. */
  enum Comparison {
    EQUALS,
    STARTS_WITH,
    ENDS_WITH,
    INCLUDES
  }

  /** How a value must be ordered against a constant. */
  enum Order {
    LESS,
    AT_MOST,
    EQUAL,
    AT_LEAST,
    GREATER;

    /** The order that holds with the two sides swapped. */
    public Order reversed() {
      return switch (this) {
        case LESS -> GREATER;
        case AT_MOST -> AT_LEAST;
        case EQUAL -> EQUAL;
        case AT_LEAST -> AT_MOST;
        case GREATER -> LESS;
      };
    }

    boolean holds(int comparison) {
      return switch (this) {
        case LESS -> comparison < 0;
        case AT_MOST -> comparison <= 0;
        case EQUAL -> comparison == 0;
        case AT_LEAST -> comparison >= 0;
        case GREATER -> comparison > 0;
      };
    }
  }

  /** Holds if all parts do, and so if there are none. */
  record All(List<Condition> parts) implements Condition {
    @Override
    public Stream<Subject> subjects() {
      return parts.stream().flatMap(Condition::subjects);
    }
  }

  /** Holds if any part does, and so not if there are none. */
  record Any(List<Condition> parts) implements Condition {
    @Override
    public Stream<Subject> subjects() {
      return parts.stream().flatMap(Condition::subjects);
    }
  }

  /** Holds if the other does not. */
  record Not(Condition other) implements Condition {
    @Override
    public Stream<Subject> subjects() {
      return other.subjects();
    }
  }

  /** Holds if two fields have the same text, or neither is set. */
  record Same(Subject left, Subject right) implements Condition {
    @Override
    public Stream<Subject> subjects() {
      return Stream.of(left, right);
    }
  }

  /** A test of one field. */
  sealed interface FieldTest extends Condition {
    Subject subject();

    @Override
    default Stream<Subject> subjects() {
      return Stream.of(subject());
    }
  }

  /** Holds if the subject is set, even to an empty text. */
  record IsSet(Subject subject) implements FieldTest {}

  /** Holds if the subject is set and not empty. */
  record IsFilled(Subject subject) implements FieldTest {}

  /**
   * Holds if the regex is found in the subject.
   *
   * @param written the regex as a JavaScript literal, {@code /body/flags}
   */
  record Matches(Subject subject, ExpressionSpec regex, String written) implements FieldTest {}

  /** Holds if the subject is, starts with, ends with or includes the text. */
  record Compares(Subject subject, Comparison comparison, String text) implements FieldTest {}

  /** Orders the subject against a text, by code points. */
  record OrdersText(Subject subject, Order order, String text) implements FieldTest {}

  /** Orders the subject against a number, exactly. False if the subject is no decimal number. */
  record OrdersNumber(Subject subject, Order order, BigDecimal number) implements FieldTest {}

  /**
   * Orders the index of a text in the subject, in UTF-16 units, against a number. The index is -1
   * if the text is not there, or the subject is not set.
   */
  record OrdersIndex(Subject subject, String text, Order order, int index) implements FieldTest {}
}
