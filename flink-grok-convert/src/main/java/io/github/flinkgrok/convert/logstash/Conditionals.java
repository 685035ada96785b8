package io.github.flinkgrok.convert.logstash;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.flow.Guard;
import io.github.flinkgrok.convert.flow.Operator;
import io.github.flinkgrok.convert.flow.Term;
import io.github.flinkgrok.convert.logstash.Element.FieldReference;
import io.github.flinkgrok.convert.logstash.Element.ListLiteral;
import io.github.flinkgrok.convert.logstash.Element.NumberLiteral;
import io.github.flinkgrok.convert.logstash.Element.Operation;
import io.github.flinkgrok.convert.logstash.Element.RegexLiteral;
import io.github.flinkgrok.convert.logstash.Element.StringLiteral;
import io.github.flinkgrok.convert.logstash.Element.Syntax;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.event.SpecException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Translates the condition of an {@code if}. */
record Conditionals(LogstashEvent event, Line line) {
  private static final Map<String, Operator> ORDERS =
      Map.of(
          "<", Operator.NUMBER_LESS,
          "<=", Operator.NUMBER_AT_MOST,
          "==", Operator.NUMBER_EQUALS,
          ">=", Operator.NUMBER_AT_LEAST,
          ">", Operator.NUMBER_GREATER);

  Guard guard(Syntax condition) {
    if (condition instanceof FieldReference field) {
      return event.exists(field.written());
    }
    if (!(condition instanceof Operation operation)) {
      return Guard.ALWAYS;
    }
    List<Syntax> operands = operation.operands();
    Syntax left = operands.get(0);
    Syntax right = operands.get(operands.size() - 1);
    return switch (operation.operator()) {
      case "and" -> Guard.and(operands.stream().map(this::guard).toList());
      case "or" -> Guard.or(operands.stream().map(this::guard).toList());
      case "!" -> Guard.not(guard(left));
      case "==", "<", "<=", ">", ">=" -> compare(left, operation.operator(), right);
      case "!=" -> Guard.not(compare(left, "==", right));
      case "=~" -> matches(left, right);
      case "!~" -> Guard.not(matches(left, right));
      case "in" -> in(left, right);
      case "not in" -> Guard.not(in(left, right));
      default ->
          throw new SpecException(
              quote(operation.operator()) + " has no translation. Write it with and, or and !.");
    };
  }

  private Guard compare(Syntax left, String operator, Syntax right) {
    if (right instanceof NumberLiteral number) {
      Operator order = Objects.requireNonNull(ORDERS.get(operator));
      return Guard.check(value(left), order, new BigDecimal(number.text()).toPlainString());
    } else if (left instanceof NumberLiteral) {
      return compare(right, operator.replace('<', '|').replace('>', '<').replace('|', '>'), left);
    } else if (!operator.equals("==")) {
      throw new SpecException(
          "It orders texts or fields, which has no translation. Compare with a number.");
    }
    Term other = value(right);
    // An empty value counts as none.
    return other.equals(Term.text(""))
        ? Guard.not(Guard.isFilled(value(left)))
        : Guard.same(value(left), other);
  }

  private Guard matches(Syntax subject, Syntax regex) {
    String body = regex instanceof RegexLiteral literal ? literal.body() : constant(regex);
    String js = RubyRegex.forCondition(body);
    // Checked here, as the subject may turn out to be unset.
    var unused = Operator.MATCHES.holds("", js);
    return Guard.check(value(subject), Operator.MATCHES, js);
  }

  private Guard in(Syntax item, Syntax whole) {
    if (whole instanceof ListLiteral list) {
      return Guard.or(list.items().stream().map(each -> compare(item, "==", each)).toList());
    } else if (whole instanceof FieldReference field
        && LogstashEvent.name(field.written()).equals(Tags.FIELD)) {
      return event.tags.has(constant(item));
    }
    return Guard.includes(value(whole), value(item));
  }

  private Term value(Syntax operand) {
    return operand instanceof FieldReference field
        ? event.getExpected(field.written())
        : Term.text(constant(operand));
  }

  private String constant(Syntax operand) {
    if (operand instanceof StringLiteral string) {
      return Plugin.withVariables(string.text(), line);
    } else if (operand instanceof NumberLiteral number) {
      return number.text();
    }
    throw new SpecException("A field, list or regex stands where only a string has a translation.");
  }
}
