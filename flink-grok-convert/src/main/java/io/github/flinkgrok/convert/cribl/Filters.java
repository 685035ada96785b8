package io.github.flinkgrok.convert.cribl;

import io.github.flinkgrok.breaker.rules.Condition;
import io.github.flinkgrok.config.JsExpression;
import io.github.flinkgrok.convert.flow.Flow;
import io.github.flinkgrok.convert.flow.Guard;
import io.github.flinkgrok.convert.flow.Kind;
import io.github.flinkgrok.convert.flow.Operator;
import io.github.flinkgrok.convert.flow.Term;
import io.github.flinkgrok.event.SpecException;

/** Translates a function's filter. */
record Filters(Flow flow) {
  Guard guard(String filter) {
    return guard(JsExpression.filter(filter));
  }

  private Guard guard(Condition condition) {
    if (condition instanceof Condition.All all) {
      return Guard.and(all.parts().stream().map(this::guard).toList());
    } else if (condition instanceof Condition.Any any) {
      return Guard.or(any.parts().stream().map(this::guard).toList());
    } else if (condition instanceof Condition.Not not) {
      return Guard.not(guard(not.other()));
    } else if (condition instanceof Condition.Same same) {
      return Guard.same(field(same.left()), field(same.right()));
    }
    Condition.FieldTest test = (Condition.FieldTest) condition;
    Term field = field(test.subject());
    if (test instanceof Condition.Matches matches) {
      // JavaScript tests a missing field as the text "undefined".
      boolean ifUnset = Operator.MATCHES.holds("undefined", matches.written());
      return Guard.or(
          Guard.check(field, Operator.MATCHES, matches.written()),
          ifUnset ? Guard.not(Guard.isSet(field)) : Guard.NEVER);
    } else if (test instanceof Condition.Compares compares) {
      return Guard.check(field, operator(compares.comparison()), compares.text());
    } else if (test instanceof Condition.OrdersNumber orders) {
      return Guard.check(field, operator(orders.order()), orders.number().toPlainString());
    } else if (test instanceof Condition.OrdersIndex index) {
      return indexOf(field, index);
    } else if (test instanceof Condition.OrdersText) {
      throw new SpecException("It orders texts, which has no translation. Compare with a number.");
    }
    return test instanceof Condition.IsSet ? Guard.isSet(field) : isTruthy(field);
  }

  /** Whether a value counts as true. The constants {@code false} and 0 of an eval do not. */
  static Guard isTruthy(Term term) {
    return Guard.isFilled(emptyIfFalsy(term));
  }

  private static Term emptyIfFalsy(Term term) {
    if (term instanceof Term.Choice choice) {
      return Term.choice(
          choice.test(), emptyIfFalsy(choice.then()), emptyIfFalsy(choice.otherwise()));
    } else if (term instanceof Term.First first) {
      return Term.first(emptyIfFalsy(first.term()), emptyIfFalsy(first.otherwise()));
    }
    return term instanceof Term.Text text && text.isFalsy() ? Term.text("") : term;
  }

  private Term field(Condition.Subject subject) {
    Term field = flow.getExpected(subject.name());
    if (field.kind() == Kind.TIME) {
      throw new SpecException("It tests a time as a number. Write that in a query on the view.");
    }
    return field;
  }

  /** Takes the tests that ask whether the text is there at all, or at the start. */
  private static Guard indexOf(Term field, Condition.OrdersIndex test) {
    Operator operator = operator(test.order());
    String index = String.valueOf(test.index());
    if (test.index() > 0) {
      throw new SpecException("It compares indexOf with " + index + ". Use includes or a regex.");
    }
    Guard includes = Guard.check(field, Operator.INCLUDES, test.text());
    Guard starts = Guard.check(field, Operator.STARTS_WITH, test.text());
    boolean atStart = operator.holds("0", index);
    boolean later = operator.holds("1", index);
    Guard found =
        later
            ? atStart ? includes : Guard.and(includes, Guard.not(starts))
            : atStart ? starts : Guard.NEVER;
    return operator.holds("-1", index) ? Guard.or(found, Guard.not(includes)) : found;
  }

  private static Operator operator(Condition.Comparison comparison) {
    return switch (comparison) {
      case EQUALS -> Operator.EQUALS;
      case STARTS_WITH -> Operator.STARTS_WITH;
      case ENDS_WITH -> Operator.ENDS_WITH;
      case INCLUDES -> Operator.INCLUDES;
    };
  }

  private static Operator operator(Condition.Order order) {
    return switch (order) {
      case LESS -> Operator.NUMBER_LESS;
      case AT_MOST -> Operator.NUMBER_AT_MOST;
      case EQUAL -> Operator.NUMBER_EQUALS;
      case AT_LEAST -> Operator.NUMBER_AT_LEAST;
      case GREATER -> Operator.NUMBER_GREATER;
    };
  }
}
