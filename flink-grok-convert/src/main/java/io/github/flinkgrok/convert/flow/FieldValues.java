package io.github.flinkgrok.convert.flow;

import io.github.flinkgrok.convert.flow.Term.Field;
import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** The value of every field at the current point of a pipeline, those not yet named included. */
final class FieldValues {
  private static final int LARGEST_TERM = 200_000;

  private final TableSteps steps;
  private final Map<String, Term> named = new LinkedHashMap<>();

  /** What happened to fields of any name. It is replayed for a name when that first comes up. */
  private final List<BiFunction<String, Term, Term>> history = new ArrayList<>();

  FieldValues(TableSteps steps) {
    this.steps = steps;
  }

  /** The fields that have come up so far. */
  List<String> names() {
    return named.keySet().stream().filter(name -> !name.startsWith(Flow.PRIVATE)).toList();
  }

  /** The name under which all the values of a field that is set again are kept. */
  static String allOf(String name) {
    return Flow.PRIVATE + "all " + name;
  }

  Term all(String name) {
    return get(allOf(name));
  }

  Term get(String name) {
    Term term = named.get(name);
    if (term == null) {
      term = Term.UNSET;
      for (BiFunction<String, Term, Term> change : history) {
        term = change.apply(name, term);
      }
      named.put(name, term);
    }
    return term;
  }

  void put(String name, Term term) {
    named.put(name, bounded(term));
  }

  /** A term can double with each change. A record's text is a measure of its whole tree. */
  static <T> T bounded(T tree) {
    if (tree.toString().length() > LARGEST_TERM) {
      throw new SpecException("One field or condition needs too much SQL. Divide the pipeline.");
    }
    return tree;
  }

  void changeAll(BiFunction<String, Term, Term> change) {
    named.replaceAll((name, term) -> bounded(change.apply(name, term)));
    history.add(change);
  }

  /** Takes in what the step that was added last may set. */
  void apply(TableStep step) {
    step.captures.forEach(this::get);
    changeAll(
        (name, old) -> {
          boolean keepsItsType = old.kind() == Kind.TIME || old instanceof Term.Reserved;
          boolean sets = step.gives(name) && (!keepsItsType || step.declares(name));
          return sets ? typedAfter(step, name, old) : old;
        });
  }

  /** A column has one type, so a conversion holds for the values of other steps where it can. */
  private Term typedAfter(TableStep step, String name, Term old) {
    SqlFunction conversion = step.conversions.get(name);
    if (old instanceof Term.Call call
        && call.function().isConversion()
        && (call.function().equals(conversion) || !step.declares(name))) {
      return call.function().of(after(step, name, call.argument()));
    }
    Term term = after(step, name, old);
    return conversion != null && !isDeclared(old, Guard.ALWAYS) ? conversion.of(term) : term;
  }

  private Term after(TableStep step, String name, Term old) {
    List<TableStep> setters = steps.setters(name, step);
    Field now = new Field(name, setters);
    Field before = new Field(name, setters.subList(0, setters.size() - 1));
    if (before.setters().isEmpty()) {
      return Term.first(now, old);
    } else if (startsWith(old, before)) {
      return Term.first(now, rest(old));
    }
    Term seen = old.under(step.guard);
    if (startsWith(seen, before)) {
      return Term.choice(step.guard, Term.first(now, rest(seen)), old);
    } else if (!before.under(step.guard).equals(Term.UNSET)) {
      // The table still holds a value that the pipeline has changed or removed since.
      steps.removeBefore(step, name);
    }
    return Term.choice(step.guard, Term.first(now, seen), old);
  }

  private static boolean startsWith(Term term, Field field) {
    return term.equals(field) || (term instanceof Term.First first && first.term().equals(field));
  }

  private static Term rest(Term term) {
    return term instanceof Term.First first ? first.otherwise() : Term.UNSET;
  }

  /**
   * Whether the configuration can give it a value where the guard holds, and not only a key that an
   * event may have.
   */
  static boolean isDeclared(Term term, Guard guard) {
    if (term instanceof Field field) {
      return field.setters().stream()
          .anyMatch(step -> step.declares(field.name()) && !guard.excludes(step.guard));
    } else if (term instanceof Term.First first) {
      return isDeclared(first.term(), guard) || isDeclared(first.otherwise(), guard);
    } else if (term instanceof Term.Choice choice) {
      return (!guard.excludes(choice.test()) && isDeclared(choice.then(), guard))
          || (!guard.excludes(Guard.not(choice.test())) && isDeclared(choice.otherwise(), guard));
    }
    return term instanceof Term.Call call
        ? isDeclared(call.argument(), guard)
        : !term.equals(Term.UNSET);
  }
}
