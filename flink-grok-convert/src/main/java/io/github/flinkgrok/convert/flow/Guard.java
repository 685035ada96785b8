package io.github.flinkgrok.convert.flow;

import io.github.flinkgrok.convert.source.Line;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A condition on an event. Its factories simplify, so that what is known at conversion, such as an
 * input's type, leaves no trace in the script.
 */
@SuppressWarnings("ClassInitializationDeadlock") // A conversion runs on one thread.
public sealed interface Guard {
  Guard ALWAYS = new All(List.of());
  Guard NEVER = new Any(List.of());

  /** A condition that has no translation. What depends on it is left out. */
  Guard UNKNOWN = new Unknown();

  record All(List<Guard> parts) implements Guard {}

  record Any(List<Guard> parts) implements Guard {}

  record Not(Guard other) implements Guard {}

  record Unknown() implements Guard {}

  /**
   * A condition that reads a field which an untranslated part may set. The script can do without it
   * only if nothing that depends on it has a translation.
   */
  record Unreliable(Line reader, String field, Line setter) implements Guard {}

  /** Only SAME and INCLUDES can have an operand that is no constant. */
  record Check(Term subject, Operator operator, Term operand) implements Guard {}

  static Guard isSet(Term term) {
    return check(term, Operator.IS_SET, "");
  }

  static Guard isFilled(Term term) {
    return check(term, Operator.IS_FILLED, "");
  }

  /** Whether both have the same text, or neither is set. */
  static Guard same(Term one, Term other) {
    if (other instanceof Term.Text text) {
      return check(one, Operator.EQUALS, text.text());
    } else if (other.equals(Term.UNSET)) {
      return not(isSet(one));
    }
    return one instanceof Term.Text || one.equals(Term.UNSET)
        ? same(other, one)
        : new Check(one, Operator.SAME, other);
  }

  /** Whether a text has the other in it, or a list has it as an item. */
  static Guard includes(Term whole, Term part) {
    if (part instanceof Term.Text text) {
      return check(whole, Operator.INCLUDES, text.text());
    }
    return whole.equals(Term.UNSET) || part.equals(Term.UNSET)
        ? NEVER
        : new Check(whole, Operator.INCLUDES, part);
  }

  static Guard check(Term subject, Operator operator, String operand) {
    if (subject.equals(Term.UNSET)) {
      return NEVER;
    } else if (subject instanceof Term.Text text) {
      return operator.holds(text.text(), operand) ? ALWAYS : NEVER;
    } else if (subject instanceof Term.Call call && call.kind().isNumber()) {
      // A step can test the text, but not the SQL that makes a number of it.
      return check(call.argument(), operator, operand);
    } else if (subject instanceof Term.Spelled spelled) {
      return check(Term.first(spelled.term(), Term.text(spelled.placeholder())), operator, operand);
    } else if (subject instanceof Term.First first && first.otherwise() instanceof Term.Text text) {
      return or(
          check(first.term(), operator, operand),
          and(check(text, operator, operand), not(isSet(first.term()))));
    } else if (subject instanceof Term.Choice choice) {
      Guard then = check(choice.then(), operator, operand);
      Guard otherwise = check(choice.otherwise(), operator, operand);
      if (then.isConstant() || otherwise.isConstant()) {
        return or(
            otherwise.equals(ALWAYS) ? then : and(choice.test(), then),
            then.equals(ALWAYS) ? otherwise : and(not(choice.test()), otherwise),
            otherwise.equals(ALWAYS) ? not(choice.test()) : NEVER);
      }
    }
    return new Check(subject, operator, Term.text(operand));
  }

  static Guard not(Guard guard) {
    if (guard instanceof Not not) {
      return not.other();
    } else if (guard instanceof Any any) {
      return and(any.parts().stream().map(Guard::not).toList());
    }
    return guard.equals(ALWAYS) ? NEVER : guard.isUndecidable() ? guard : new Not(guard);
  }

  static Guard and(Guard... guards) {
    return and(List.of(guards));
  }

  static Guard and(List<Guard> guards) {
    Set<Guard> parts = new LinkedHashSet<>();
    guards.forEach(guard -> parts.addAll(guard.conjuncts()));
    if (parts.contains(NEVER)) {
      return NEVER;
    } else if (parts.stream().anyMatch(Guard::isUndecidable)) {
      return undecidable(parts);
    }
    Map<Term, Term> known = new HashMap<>();
    for (Guard part : parts) {
      boolean conflicts =
          part instanceof Check check
              && check.operator() == Operator.EQUALS
              && !known
                  .computeIfAbsent(check.subject(), key -> check.operand())
                  .equals(check.operand());
      if (conflicts || parts.containsAll(not(part).conjuncts())) {
        return NEVER;
      }
    }
    // x == "b" makes x != "a" needless, which keeps a chain of else-ifs short.
    parts.removeIf(
        part ->
            part instanceof Not not
                && not.other() instanceof Check check
                && check.operator() == Operator.EQUALS
                && known.containsKey(check.subject()));
    return parts.size() == 1 ? parts.iterator().next() : new All(List.copyOf(parts));
  }

  static Guard or(Guard... guards) {
    return or(List.of(guards));
  }

  static Guard or(List<Guard> guards) {
    Set<Guard> parts = new LinkedHashSet<>();
    guards.forEach(guard -> parts.addAll(guard instanceof Any any ? any.parts() : List.of(guard)));
    if (parts.contains(ALWAYS) || parts.stream().map(Not::new).anyMatch(parts::contains)) {
      return ALWAYS;
    } else if (parts.stream().anyMatch(Guard::isUndecidable)) {
      return undecidable(parts);
    }
    return parts.size() == 1 ? parts.iterator().next() : new Any(List.copyOf(parts));
  }

  /** UNKNOWN takes precedence: what depends on it is left out whatever the other parts read. */
  private static Guard undecidable(Set<Guard> parts) {
    return parts.contains(UNKNOWN)
        ? UNKNOWN
        : parts.stream().filter(Guard::isUndecidable).findFirst().orElseThrow();
  }

  /** Whether the script cannot tell which events satisfy it. */
  default boolean isUndecidable() {
    return this instanceof Unknown || this instanceof Unreliable;
  }

  default List<Guard> conjuncts() {
    return this instanceof All all ? all.parts() : List.of(this);
  }

  /**
   * The conjuncts without those that another implies: a field that one step alone sets has a value
   * only where that step ran.
   */
  default List<Guard> essentialConjuncts() {
    List<Guard> parts = new ArrayList<>(conjuncts());
    for (Guard part : conjuncts()) {
      if (part instanceof Check check
          && check.operator() != Operator.SAME
          && check.subject() instanceof Term.Field field
          && field.setters().size() == 1) {
        parts.removeAll(field.setters().get(0).guard.conjuncts());
      }
    }
    return parts;
  }

  default boolean isConstant() {
    return equals(ALWAYS) || equals(NEVER);
  }

  /** True only if no event can satisfy both; false also where that is not evident. */
  default boolean excludes(Guard other) {
    return and(this, other).equals(NEVER);
  }

  /** The same condition, simplified for the events that satisfy {@code guard}. */
  default Guard under(Guard guard) {
    if (guard.excludes(this)) {
      return NEVER;
    } else if (guard.excludes(not(this))) {
      return ALWAYS;
    } else if (this instanceof All all) {
      return and(all.parts().stream().map(part -> part.under(guard)).toList());
    } else if (this instanceof Any any) {
      return or(any.parts().stream().map(part -> part.under(guard)).toList());
    } else if (this instanceof Not not) {
      return not(not.other().under(guard));
    } else if (this instanceof Check check
        && check.operator() != Operator.SAME
        && check.subject().under(guard).equals(Term.UNSET)) {
      return NEVER;
    }
    return this;
  }
}
