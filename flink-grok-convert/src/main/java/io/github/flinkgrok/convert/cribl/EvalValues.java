package io.github.flinkgrok.convert.cribl;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.breaker.rules.Condition;
import io.github.flinkgrok.config.JsExpression;
import io.github.flinkgrok.convert.flow.Flow;
import io.github.flinkgrok.convert.flow.Guard;
import io.github.flinkgrok.convert.flow.Kind;
import io.github.flinkgrok.convert.flow.SqlFunction;
import io.github.flinkgrok.convert.flow.Term;
import io.github.flinkgrok.event.SpecException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Translates the value of one assignment of an {@code eval}. */
final class EvalValues {
  private static final int DEEPEST = 200;
  private static final int DOUBLE_DIGITS = 15;
  private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([^{}]*+)}");
  private static final Pattern STRING =
      Pattern.compile("'(?:[^'\\\\]|\\\\.)*+'|\"(?:[^\"\\\\]|\\\\.)*+\"");
  private static final Pattern GROUP = Pattern.compile("\\$(\\d)");
  private static final Pattern NULL = Pattern.compile("\\bnull\\b");

  /** JavaScript's white space. */
  private static final String SPACE = "[\\s\\p{Z}\\x{feff}]";

  private static final String LEADING = "\\A" + SPACE + "++";
  private static final String TRAILING = "(?<!" + SPACE + ")" + SPACE + "++\\z";
  private static final Map<String, SqlFunction> METHODS =
      Map.of(
          "trim", removing(LEADING + "|" + TRAILING),
          "trimStart", removing(LEADING),
          "trimLeft", removing(LEADING),
          "trimEnd", removing(TRAILING),
          "trimRight", removing(TRAILING),
          "toLowerCase", SqlFunction.of(Kind.TEXT, Kind.TEXT, "LOWER(", ")"),
          "toUpperCase", SqlFunction.of(Kind.TEXT, Kind.TEXT, "UPPER(", ")"));

  /**
   * @param isString whether JavaScript is sure to have a string. A field may hold a number
   * @param mayThrow whether it calls a method of what may be undefined. It is then unset
   */
  private record Value(Term term, boolean isString, boolean mayThrow) {
    static Value string(Term term) {
      return new Value(term, /* isString= */ true, /* mayThrow= */ false);
    }

    static Value other(Term term) {
      return new Value(term, /* isString= */ false, /* mayThrow= */ false);
    }
  }

  private final Flow flow;
  private int depth;

  /** Whether it does more than copy one of some fields and constants. */
  private boolean computes;

  EvalValues(Flow flow) {
    this.flow = flow;
  }

  Term read(String js) {
    Term term = value(js).term;
    if (computes) {
      flow.requireKnownReads();
    }
    return term;
  }

  private Value value(String js) {
    if (++depth > DEEPEST) {
      throw new SpecException("The expression is nested more than " + DEEPEST + " deep.");
    }
    Value value = byOperator(new JsText(js));
    depth--;
    value.term.checkSize();
    return value;
  }

  /** Tries the operators from the one that binds least. */
  private Value byOperator(JsText js) {
    List<String> branches = js.conditional();
    if (!branches.isEmpty()) {
      computes = true;
      return choice(
          new Filters(flow).guard(branches.get(0)), value(branches.get(1)), value(branches.get(2)));
    } else if (js.split("||").size() > 1) {
      return alternatives(js.split("||"));
    } else if (js.split("+").size() > 1) {
      return sum(js);
    } else if (!js.call().isEmpty()) {
      return call(js);
    } else if (js.isParenthesized()) {
      return value(js.inner());
    }
    return js.isTemplate() ? template(js) : operand(js.text());
  }

  private Value alternatives(List<String> operands) {
    Value value = value(operands.get(operands.size() - 1));
    for (int i = operands.size() - 2; i >= 0; i--) {
      Value operand = inside(operands.get(i));
      // A path is never empty.
      boolean isPath = operand.term instanceof Term.FilePath;
      value = isPath ? operand : choice(Filters.isTruthy(operand.term), operand, value);
    }
    return value;
  }

  private static Value choice(Guard test, Value then, Value otherwise) {
    Term term = Term.choice(test, then.term, otherwise.term);
    if (term.kind() != Kind.TIME
        && term instanceof Term.Choice
        && (isTime(then) || isTime(otherwise))) {
      throw new SpecException(
          "It chooses between a time and another value. Compute it in a query on the view.");
    }
    return new Value(
        term, then.isString && otherwise.isString, then.mayThrow || otherwise.mayThrow);
  }

  private static boolean isTime(Value value) {
    return value.term.kind() == Kind.TIME;
  }

  /** JavaScript adds from the left, and joins texts from the first string on. */
  private Value sum(JsText js) {
    List<String> operands = js.split("+");
    if (operands.contains("")) {
      throw noTranslation(js.text());
    }
    List<Value> values = operands.stream().map(this::joinable).toList();
    if (!values.get(0).isString && !values.get(1).isString) {
      throw new SpecException(
          "The expression %s may add numbers, which has no translation. To join texts, write a template literal."
              .formatted(excerpt(js.text())));
    }
    return Value.string(joined(values.stream().map(this::asText).toList()));
  }

  private Value call(JsText js) {
    List<String> call = js.call();
    SqlFunction method = call.get(2).isEmpty() ? METHODS.get(call.get(1)) : null;
    if (method == null && !call.get(1).matches("concat|replace")) {
      throw noTranslation(js.text());
    }
    computes = true;
    Value receiver = value(call.get(0));
    if (receiver.term.kind() != Kind.TEXT) {
      throw noTranslation(js.text());
    }
    boolean mayThrow = receiver.mayThrow || !receiver.isString;
    if (method != null) {
      return new Value(method.of(receiver.term), /* isString= */ true, mayThrow);
    } else if (call.get(1).equals("replace")) {
      return new Value(replaced(receiver.term, js), /* isString= */ true, mayThrow);
    }
    List<Term> parts = new ArrayList<>(List.of(receiver.term));
    new JsText(call.get(2)).split(",").forEach(argument -> parts.add(asText(joinable(argument))));
    return new Value(joined(parts), /* isString= */ true, mayThrow);
  }

  /** Takes a regex or string, and a string whose only special patterns are $1 to $9. */
  private static Term replaced(Term text, JsText js) {
    List<String> arguments = new JsText(js.call().get(2)).split(",");
    if (arguments.size() != 2 || !STRING.matcher(arguments.get(1)).matches()) {
      throw noTranslation(js.text());
    }
    String sought = arguments.get(0);
    String template = JsExpression.constant(arguments.get(1));
    boolean isRegex = new JsText(sought).isRegex();
    if (template.matches("(?s).*\\$(?:[$&`'<0]|\\d\\d).*")
        || !(isRegex || STRING.matcher(sought).matches())) {
      throw noTranslation(js.text());
    }
    Replacement replacement =
        isRegex ? Replacement.of(sought) : Replacement.ofText(JsExpression.constant(sought));
    return replacement.byTemplate(text, template, GROUP, Term.text(""));
  }

  private Value template(JsText js) {
    if (!js.isPlainTemplate(PLACEHOLDER)) {
      throw noTranslation(js.text());
    }
    String body = js.inner();
    List<Term> parts = new ArrayList<>();
    int end = 0;
    for (Matcher found = PLACEHOLDER.matcher(body); found.find(); end = found.end()) {
      parts.add(Term.text(body.substring(end, found.start())));
      parts.add(asText(joinable(found.group(1))));
    }
    parts.add(Term.text(body.substring(end)));
    return Value.string(joined(parts));
  }

  /** An operand. If it threw, the whole expression would be undefined, and not only this part. */
  private Value inside(String js) {
    Value value = value(js);
    if (value.mayThrow) {
      throw new SpecException(
          "The expression %s fails for a field that is not set. Assign it to a field of its own first."
              .formatted(excerpt(js)));
    }
    return value;
  }

  /** Refuses {@code null}, which would be joined as "undefined". */
  private Value joinable(String js) {
    computes = true;
    if (NULL.matcher(STRING.matcher(js).replaceAll("''")).find()) {
      throw noTranslation(js);
    }
    return inside(js);
  }

  private Term asText(Value value) {
    if (value.term.kind() != Kind.TEXT) {
      throw new SpecException("It joins a time as a number. Compute it in a query on the view.");
    }
    boolean isSet = value.isString || value.term.equals(flow.raw());
    return isSet ? value.term : Term.first(value.term, Term.text("undefined"));
  }

  /** Merges neighbouring constants, as two of them can spell a step's reference to a field. */
  private static Term joined(List<Term> parts) {
    List<Term> merged = new ArrayList<>();
    for (Term part : parts) {
      int last = merged.size() - 1;
      if (part instanceof Term.Text && last >= 0 && merged.get(last) instanceof Term.Text) {
        merged.set(last, Term.joined(List.of(merged.get(last), part)));
      } else if (!part.equals(Term.text(""))) {
        merged.add(part);
      }
    }
    return Term.joined(merged);
  }

  private Value operand(String js) {
    if (js.equals("undefined") || js.equals("null")) {
      return Value.other(Term.UNSET);
    } else if (js.matches("true|false")) {
      return Value.other(new Term.Text(js, /* isFalsy= */ js.equals("false")));
    } else if (js.matches("-?(?!0\\d)\\d*\\.?\\d+(?:[eE]-?\\d{1,3})?")) {
      return Value.other(number(js));
    } else if (STRING.matcher(js).matches()) {
      return Value.string(Term.text(JsExpression.constant(js)));
    } else if (js.matches("(?:C|Math)(?:\\.[\\w$.]*)?|__e|NaN|Infinity")) {
      throw new SpecException(quote(js) + " has no translation. Write its value.");
    }
    return Value.other(flow.get(fieldName(js)));
  }

  /** Spells a number as JavaScript does: 1.50 is 1.5. Refuses those with an exponent there. */
  private static Term number(String js) {
    BigDecimal number = new BigDecimal(js).stripTrailingZeros();
    int exponent = number.precision() - number.scale() - 1;
    if (number.precision() > DOUBLE_DIGITS || exponent < -6 || exponent > 20) {
      throw noTranslation(js);
    }
    return new Term.Text(number.toPlainString(), /* isFalsy= */ number.signum() == 0);
  }

  /** A condition that is only a field names it in any of JavaScript's ways. */
  private static String fieldName(String js) {
    try {
      if (JsExpression.filter(js) instanceof Condition.Any any
          && any.parts().size() == 1
          && any.parts().get(0) instanceof Condition.All all
          && all.parts().size() == 1
          && all.parts().get(0) instanceof Condition.IsFilled field) {
        return field.subject().name();
      }
    } catch (SpecException notACondition) {
      throw noTranslation(js);
    }
    throw noTranslation(js);
  }

  private static SqlFunction removing(String regex) {
    return SqlFunction.of(Kind.TEXT, Kind.TEXT, "REGEXP_REPLACE(", ", '" + regex + "', '')");
  }

  private static SpecException noTranslation(String js) {
    return new SpecException(
        "The expression %s has no translation. Compute it in a query on the view."
            .formatted(excerpt(js)));
  }

  /** Without quotes around it, which could not be told from its own. */
  private static String excerpt(String js) {
    return quote(js).substring(1).replaceFirst("'(\\.\\.\\.)?\\z", "$1");
  }
}
