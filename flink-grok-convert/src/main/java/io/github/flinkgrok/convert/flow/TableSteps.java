package io.github.flinkgrok.convert.flow;

import static io.github.flinkgrok.event.Messages.quote;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.config.JsExpression;
import io.github.flinkgrok.convert.flow.Term.Field;
import io.github.flinkgrok.convert.script.SourceTable;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The steps of one table. Besides those that parse, it adds steps that put a value into a field of
 * the script's own, such as {@code __branch_1}, where a later step or the view needs it.
 */
final class TableSteps {
  private static final int MOST_STEPS = 500;

  /** Stands for the breaker and the connector, and is not written. */
  final TableStep input;

  final Field raw;

  private final SourceTable table;
  private final List<TableStep> steps = new ArrayList<>();
  private final Map<String, Integer> lastNumbers = new HashMap<>();
  private final Set<String> ownFields = new HashSet<>();

  /** The fields that have a value so far, by the value. */
  private final Map<Term, Field> stored = new HashMap<>();

  /** The steps that can give an outcome, by the name of its field. */
  private final Map<String, TableStep> outcomes = new HashMap<>();

  /** Copies the event's text to a field. It is written only if another step sets that field too. */
  private @Nullable TableStep alias;

  private boolean aliasIsNeeded;

  TableSteps(SourceTable table, TableStep input) {
    this.table = table;
    this.input = input;
    raw = new Field("_raw", List.of(input));
    steps.add(input);
  }

  /** The event's text under another name. */
  Field alias(String name) {
    alias = new TableStep(input.line);
    alias.assignments.put(name, "%{_raw}");
    steps.add(alias);
    return new Field(name, List.of(alias));
  }

  void add(TableStep step) {
    add(steps.size(), step);
  }

  private void add(int index, TableStep step) {
    if (steps.size() > MOST_STEPS) {
      throw new SpecException("A table has at most " + MOST_STEPS + " steps. Divide the pipeline.");
    }
    steps.add(index, step);
  }

  /** Whether some fields have names that only the event knows. */
  boolean takeNames() {
    return steps.stream().anyMatch(step -> step.openNames != null);
  }

  List<TableStep> all() {
    return steps;
  }

  /** The steps up to and including {@code last} that may set a field. */
  List<TableStep> setters(String name, TableStep last) {
    return steps.subList(0, steps.indexOf(last) + 1).stream()
        .filter(step -> step.maySet(name))
        .toList();
  }

  List<TableStep> setters(String name) {
    return setters(name, steps.get(steps.size() - 1));
  }

  /** A name that no field of the pipeline is expected to have. */
  Field ownField(String stem, TableStep setter) {
    String word = stem.replaceAll("\\W", "_").replaceFirst("^_+", "");
    String name = "__" + word + "_" + lastNumbers.merge(word, 1, Integer::sum);
    ownFields.add(name);
    return new Field(name, List.of(setter));
  }

  /** The field that tells whether a step matched. The step sets it only if something reads it. */
  Field outcome(TableStep step) {
    Field field = ownField("matched", step);
    outcomes.put(field.name(), step);
    return field;
  }

  /** The script's own fields that some step sets. */
  List<String> ownFieldsInUse() {
    List<String> names = new ArrayList<>();
    for (TableStep step : steps) {
      names.addAll(step.assignments.keySet());
      names.add(step.parsing.getOrDefault("outcome", ""));
    }
    return names.stream().filter(ownFields::contains).distinct().toList();
  }

  /** The name under which a step that is added now, or the view, finds a field's value. */
  String nameNow(Field field) {
    String name = field.name();
    TableStep last = field.setters().get(field.setters().size() - 1);
    if (last == alias || field.equals(raw)) {
      return raw.name();
    } else if (outcomes.containsKey(name)) {
      last.option("outcome", name);
    }
    aliasIsNeeded |= alias != null && field.setters().contains(alias);
    if (ownFields.contains(name) || field.setters().equals(setters(name))) {
      return name;
    }
    // A later step may set it again, so its value is copied before that.
    return stored
        .computeIfAbsent(
            field,
            key -> {
              TableStep copy = new TableStep(last.line);
              Field saved = ownField(name, copy);
              copy.assignments.put(saved.name(), reference(name));
              add(steps.indexOf(last) + 1, copy);
              return saved;
            })
        .name();
  }

  /** Has a step unset a field before it parses. If that is its source, it reads a copy. */
  void removeBefore(TableStep step, String name) {
    step.removals.add(name);
    aliasIsNeeded |= alias != null && alias.declares(name);
    if (name.equals(step.parsing.get("source"))) {
      String copy = ownField(name, step).name();
      step.assignments.put(copy, reference(name));
      step.option("source", copy);
    }
  }

  /** The name of a column with all the values that the steps give a field. */
  String nameOfAll(Field field) {
    aliasIsNeeded |= alias != null && field.setters().contains(alias);
    applyOverwrite(step -> step.maySet(field.name()));
    return field.name();
  }

  /** Only an ARRAY shows whether a step overwrites, so the option is written only beside one. */
  void applyOverwrite(Predicate<TableStep> which) {
    for (TableStep step : steps) {
      boolean parses = step.parsing.containsKey("on-miss");
      if (parses && which.test(step) && step.overwritesAll()) {
        step.option("overwrite", "true");
      }
    }
  }

  /**
   * A field of the table that has this value.
   *
   * @throws SpecException if only SQL can compute it
   */
  Field store(Term term, Line line) {
    if (term instanceof Field field) {
      return field;
    } else if (term instanceof Term.Spelled spelled) {
      // No parser would make sense of the placeholder.
      return store(spelled.term(), line);
    } else if (term instanceof Term.Call call && call.kind().isNumber()) {
      return store(call.argument(), line);
    }
    Field field = stored.get(term);
    if (field == null) {
      field = ownField(term instanceof Term.FilePath ? "path" : "value", new TableStep(line));
      if (term instanceof Term.FilePath) {
        input.captures.add(field.name());
        table.pathField(field.name());
      } else {
        assign(field.name(), term, Guard.ALWAYS, line);
      }
      stored.put(term, field);
    }
    return field;
  }

  private void assign(String name, Term term, Guard guard, Line line) {
    if (term instanceof Term.Choice choice) {
      assign(name, choice.then(), Guard.and(guard, choice.test()), line);
      assign(name, choice.otherwise(), Guard.and(guard, Guard.not(choice.test())), line);
    } else if (term instanceof Term.First first) {
      assign(name, first.otherwise(), guard, line);
      assign(name, first.term(), guard, line);
    } else if (!term.equals(Term.UNSET) && !guard.equals(Guard.NEVER)) {
      TableStep step = new TableStep(line);
      step.assignments.put(name, template(term, line));
      step.when = when(guard, line);
      add(step);
    }
  }

  private String template(Term term, Line line) {
    if (term instanceof Term.Text text && !text.text().contains("%{")) {
      return text.text();
    } else if (term instanceof Term.Joined joined) {
      return joined.parts().stream()
          .map(part -> template(part instanceof Term.Text ? part : store(part, line), line))
          .collect(joining());
    } else if (term instanceof Field
        || term instanceof Term.FilePath
        || term instanceof Term.Spelled
        || term.kind().isNumber()) {
      return reference(nameNow(store(term, line)));
    }
    throw onlySql();
  }

  private static SpecException onlySql() {
    return new SpecException(
        "It depends on a value that only the SELECT can compute, such as a changed text or a time,"
            + " and parsing comes before that. Move it up, or call GROK in a query on the view.");
  }

  private static String reference(String field) {
    if (field.contains("{") || field.contains("}")) {
      throw new SpecException("A step cannot copy the field " + quote(field) + ". Rename it.");
    }
    return "%{" + field + "}";
  }

  /**
   * A guard as the {@code when} of a step that is added now; empty for always.
   *
   * @throws SpecException if only SQL can evaluate it
   */
  String when(Guard guard, Line line) {
    if (guard instanceof Guard.All) {
      return guard.essentialConjuncts().stream()
          .map(part -> part instanceof Guard.Any ? "(" + when(part, line) + ")" : when(part, line))
          .collect(joining(" && "));
    } else if (guard instanceof Guard.Any any) {
      return any.parts().isEmpty()
          ? "false"
          : any.parts().stream().map(part -> when(part, line)).collect(joining(" || "));
    } else if (guard instanceof Guard.Not not) {
      String other = when(not.other(), line);
      return other.matches("\\w+") ? "!" + other : "!(" + other + ")";
    }
    Guard.Check check = (Guard.Check) guard;
    if (check.operator() != Operator.SAME && !(check.operand() instanceof Term.Text)) {
      throw onlySql();
    }
    String subject = nameNow(store(check.subject(), line));
    return check.operand() instanceof Term.Text text
        ? check.operator().when(subject, text.text())
        : Operator.SAME.js.formatted(
            JsExpression.field(subject), JsExpression.field(nameNow(store(check.operand(), line))));
  }

  /** Adds a step that sets one of the script's own fields to a constant. */
  void mark(Field field, String value, String when, Line line) {
    TableStep step = new TableStep(line);
    step.when = when;
    step.assignments.put(field.name(), value);
    add(step);
  }

  /** Numbers the steps, and writes them as the table's options. */
  void write() {
    List<TableStep> written = new ArrayList<>();
    for (TableStep step : steps) {
      TableStep before = written.isEmpty() ? null : written.get(written.size() - 1);
      if (before != null && canJoin(before, step)) {
        before.removals.addAll(step.removals);
        before.parsing.putAll(step.parsing);
      } else if (step != input && (step != alias || aliasIsNeeded)) {
        written.add(step);
      }
    }
    // Only a later step is skipped if its source is unset; step 1 would miss.
    int number = !written.isEmpty() && written.get(0).parsing.containsKey("source") ? 2 : 1;
    for (TableStep step : written) {
      String prefix = number == 1 ? "" : "step." + number + ".";
      Map<String, String> options = new LinkedHashMap<>();
      step.options().forEach((key, value) -> options.put(prefix + key, value));
      table.options(step.line, "the step", options);
      number++;
    }
  }

  /** A step sets its fields before it parses, so one can do the work of these two. */
  private static boolean canJoin(TableStep first, TableStep second) {
    if (!first.parsing.isEmpty() || second.parsing.isEmpty() || !second.assignments.isEmpty()) {
      return false;
    }
    return (first.when.isEmpty() && second.when.isEmpty())
        || first.assignments.entrySet().stream()
            .filter(each -> each.getKey().startsWith("__branch_"))
            .anyMatch(
                each -> Operator.EQUALS.when(each.getKey(), each.getValue()).equals(second.when));
  }
}
