package io.github.flinkgrok.convert.flow;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.flow.Term.Field;
import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.script.SourceTable;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline's work on an event. A converter calls it once for each thing that the pipeline does,
 * in order, and each call applies to the events that satisfy the conditions around it.
 */
public final class Flow {
  /** Starts the name of a value that is no field: no parser sets it, and no column shows it. */
  public static final String PRIVATE = "\0";

  /** The events that a parser matched, and those that it read and missed. */
  public record ParseResult(Guard matched, Guard missed) {}

  /** One {@code if}, {@code else if} or {@code else}. */
  public record Branch(Line line, Guard condition, Runnable body) {}

  private final SourceTable table;
  private final Script script;
  private final TableSteps steps;
  private final FieldValues values;
  private final SkippedParts skipped = new SkippedParts();
  private final OtherFields others = new OtherFields();
  private final Set<String> repeated = new HashSet<>();

  /** The fields that are expected of the input, each with what to give as {@code --field}. */
  private final Map<String, String> neverSet = new LinkedHashMap<>();

  private final Set<Line> blamed = new HashSet<>();

  private Guard guard = Guard.ALWAYS;
  private Guard dropped = Guard.NEVER;
  private Line line;

  /** The part that was left out last. */
  private Line lastSkipped;

  /** Whether the current part depends on a condition that has no translation. */
  private boolean skipping;

  /** Set while {@link #skipping} is due only to this condition, so that any effect is refused. */
  private Guard.@Nullable Unreliable unreliable;

  /** The fields with an unknown value that the current part has read, and who may set them. */
  private Map<String, Line> unknownReads = new LinkedHashMap<>();

  /**
   * @param input the fields that the table's breaker gives
   * @param leading the fields that come first in the view
   */
  public Flow(SourceTable table, TableStep input, Script script, List<String> leading) {
    this.table = table;
    this.script = script;
    line = input.line;
    lastSkipped = line;
    steps = new TableSteps(table, input);
    values = new FieldValues(steps);
    leading.forEach(values::get);
    values.apply(input);
  }

  /** The event's text. */
  public Term raw() {
    return steps.raw;
  }

  /** The event's text as the first value of a field that parsers may set again. */
  public Term rawAs(String name) {
    return steps.alias(name);
  }

  /**
   * Translates one part. If that fails, the part is reported as unsupported, and the fields that it
   * may set are unknown from here on.
   *
   * @return empty if it has no translation
   */
  public <T> Optional<T> translate(
      Line at, String construct, Predicate<String> maySet, Supplier<T> part) {
    Line outerLine = line;
    Map<String, Line> outerReads = unknownReads;
    line = at;
    unknownReads = new LinkedHashMap<>();
    try {
      T result = part.get();
      unknownReads.forEach((name, setter) -> refuseRead(at, name, setter));
      return Optional.of(result);
    } catch (SpecException e) {
      skip(at, at.blame(construct, e), maySet);
      return Optional.empty();
    } finally {
      line = outerLine;
      unknownReads = outerReads;
    }
  }

  /** The same for a part without a result. */
  public void attempt(Line at, String construct, Predicate<String> maySet, Runnable part) {
    var unused =
        translate(
            at,
            construct,
            maySet,
            () -> {
              part.run();
              return true;
            });
  }

  private void skip(Line at, SpecException reason, Predicate<String> maySet) {
    script.unsupported(reason);
    lastSkipped = at;
    skipped.add(at, maySet, guard);
    unknownReads.clear();
  }

  private void refuseRead(Line reader, String name, Line setter) {
    if (blamed.add(setter)) {
      script.refuse(SkippedParts.refusal(reader, name, setter));
    }
  }

  /** Leaves out an effect that has a translation, but depends on a part that has none. */
  private void leaveOut(Predicate<String> maySet) {
    if (unreliable != null) {
      refuseRead(unreliable.reader(), unreliable.field(), unreliable.setter());
    }
    skipped.add(unreliable != null ? unreliable.setter() : lastSkipped, maySet, guard);
  }

  /** Translates a condition; {@link Guard#UNKNOWN} if that fails. */
  public Guard condition(Line at, String construct, Supplier<Guard> translation) {
    return translate(
            at,
            construct + ", and all that depends on it",
            name -> false,
            () -> unlessUnreliable(FieldValues.bounded(translation.get())))
        .orElse(Guard.UNKNOWN);
  }

  /** Defers the refusal of an unknown read until something translated depends on the condition. */
  private Guard unlessUnreliable(Guard condition) {
    if (unknownReads.isEmpty()) {
      return condition;
    }
    Map.Entry<String, Line> read = unknownReads.entrySet().iterator().next();
    Guard result = new Guard.Unreliable(line, read.getKey(), read.getValue());
    unknownReads.clear();
    return result;
  }

  /** Reads a field. */
  public Term get(String name) {
    if (!skipping) {
      skipped.setter(name, guard).ifPresent(setter -> unknownReads.putIfAbsent(name, setter));
    }
    return peek(name);
  }

  /** Makes the current part unsupported if it has read a field whose value is unknown. */
  public void requireKnownReads() {
    if (!unknownReads.isEmpty()) {
      Map.Entry<String, Line> read = unknownReads.entrySet().iterator().next();
      throw new SpecException(
          "It is computed from %s, which the untranslated part at %s may set."
              .formatted(quote(read.getKey()), read.getValue()));
    }
  }

  /**
   * The same as {@link #get} for a field that decides what is parsed, with a note if nothing sets
   * it.
   */
  public Term getExpected(String name) {
    if (!isUnknown(name) && values.get(name).equals(Term.UNSET)) {
      expected(name, "Nothing that runs before this sets " + quote(name), name + "=VALUE");
    }
    return get(name);
  }

  /**
   * Notes that the pipeline expects something of the input that the table does not give.
   *
   * @param field what to give as {@code --field}
   */
  public void expected(String name, String problem, String field) {
    if (neverSet.putIfAbsent(name, field) == null) {
      script.note(line, problem + ". If the input gave it, convert with --field " + field + ".");
    }
  }

  /** What to give as {@code --field} for each field that nothing sets. */
  public List<String> expectedFields() {
    return List.copyOf(neverSet.values());
  }

  /** A field's value, without what a part that was left out may have done to it. */
  public Term peek(String name) {
    return values.get(name).under(guard);
  }

  /** What the table's parsers have put into a field so far, whatever the pipeline made of it. */
  public Term tableField(String name) {
    return new Field(name, steps.setters(name)).under(guard);
  }

  public boolean isUnknown(String name) {
    return skipped.setter(name, guard).isPresent();
  }

  public boolean hasSkippedParts() {
    return !skipped.isEmpty();
  }

  /** Whether the current part depends on a condition that the script cannot evaluate. */
  public boolean isSkipping() {
    return skipping;
  }

  /** The fields that an event may have at this point, as far as the translated parts go. */
  public Predicate<String> mayExist() {
    Set<String> set = new HashSet<>(names());
    set.removeIf(name -> values.get(name).equals(Term.UNSET));
    List<TableStep> parsers = List.copyOf(steps.all());
    return name -> set.contains(name) || parsers.stream().anyMatch(step -> step.maySet(name));
  }

  /** Whether an event may have fields whose names only it knows. */
  public boolean hasOtherFields() {
    return steps.takeNames();
  }

  public boolean hasSeveralValues(String name) {
    return !peek(FieldValues.allOf(name)).equals(Term.UNSET);
  }

  /** The names that have come up so far. */
  public List<String> names() {
    return values.names();
  }

  /** Whether fields that nothing sets keep every parser from running. */
  public boolean lacksFields() {
    return !neverSet.isEmpty() && steps.all().stream().allMatch(step -> step.parsing.isEmpty());
  }

  public void set(String name, Term term) {
    if (skipping) {
      leaveOut(name::equals);
      return;
    }
    assign(name, term);
    skipped.known(name, guard);
    assign(FieldValues.allOf(name), Term.UNSET);
  }

  private void assign(String name, Term term) {
    values.put(name, assigned(values.get(name), term, guard));
  }

  private static Term assigned(Term old, Term term, Guard guard) {
    if (term.equals(old.under(guard))) {
      return old;
    }
    Term otherwise = old.under(Guard.not(guard));
    boolean onlyWithin =
        otherwise.equals(Term.UNSET) && term.under(Guard.not(guard)).equals(otherwise);
    return onlyWithin ? term : Term.choice(guard, term, otherwise);
  }

  /** Gives a field a value where the event has none. */
  public void setDefault(String name, Term term) {
    set(name, Term.first(peek(name), term));
  }

  /** Makes a field readable, without a column for it unless the pipeline names it. */
  public void offer(String name, Term term) {
    values.changeAll((each, old) -> each.equals(name) ? Term.first(old, term) : old);
  }

  /** Sets a field, and keeps a value that the pipeline gave it before among all its values. */
  public void add(String name, Term term) {
    Term old = peek(name);
    if (skipping || !FieldValues.isDeclared(old, guard) || guard.excludes(Guard.isFilled(old))) {
      set(name, term);
      return;
    }
    assign(
        FieldValues.allOf(name),
        Term.list(List.of(Term.first(peek(FieldValues.allOf(name)), old), term)));
    assign(name, term);
  }

  /** Changes a field in place. That is no reading of it: an unknown value stays unknown. */
  public void change(String name, UnaryOperator<Term> change) {
    if (skipping) {
      leaveOut(name::equals);
    } else {
      assign(name, change.apply(peek(name)));
    }
  }

  /** Gives a field a type. A column has only one, so it holds for keys of other events too. */
  public void convert(String name, SqlFunction conversion) {
    Term whole = values.get(name);
    boolean onlyHere =
        guard.equals(Guard.ALWAYS)
            || (FieldValues.isDeclared(whole, guard)
                && !FieldValues.isDeclared(whole, Guard.not(guard)));
    if (!skipping && whole.kind() == Kind.TEXT && onlyHere) {
      values.put(name, conversion.of(whole));
    } else {
      change(name, term -> term.kind() == conversion.gives() ? term : conversion.of(term));
    }
  }

  /** Moves a field's value, if it has one. */
  public void rename(String from, String to) {
    Term term = get(from);
    if (skipping) {
      leaveOut(Set.of(from, to)::contains);
    } else if (!from.equals(to)) {
      Term all = peek(FieldValues.allOf(from));
      Term old = peek(to);
      set(from, Term.UNSET);
      change(to, unused -> Term.first(term, old));
      if (!all.equals(Term.UNSET)) {
        assign(FieldValues.allOf(to), all);
        if (repeated.contains(from)) {
          repeated.add(to);
        }
      }
    }
  }

  /** Removes the fields that have or will get a column. See also {@link #removeOthers}. */
  public void remove(Predicate<String> names) {
    if (skipping) {
      leaveOut(names);
      return;
    }
    Guard where = guard;
    names().stream().filter(names).forEach(name -> set(name, Term.UNSET));
    Set<String> done = Set.copyOf(names());
    values.changeAll(
        (name, old) ->
            !name.startsWith(PRIVATE) && names.test(name) && !done.contains(name)
                ? assigned(old, Term.UNSET, where)
                : old);
  }

  /**
   * Removes fields from {@code _fields}. Call it before {@link #remove}.
   *
   * @param globs the first that fits a name decides, and one with {@code !} keeps it
   * @param undone is called if the table cannot do it, now or because of a later parser
   */
  public void removeOthers(List<String> globs, Runnable undone) {
    List<String> wildcards = nameLiterals(globs);
    if (steps.takeNames() && !skipping && !wildcards.isEmpty()) {
      boolean always =
          steps.all().stream()
              .filter(step -> step.openNames != null)
              .allMatch(step -> step.guard.excludes(Guard.not(guard)));
      if (!always || !others.remove(wildcards, undone)) {
        undone.run();
      }
    }
  }

  public void drop() {
    if (skipping) {
      leaveOut(name -> false);
    } else {
      dropped = Guard.or(dropped, guard);
    }
  }

  /** Translates what applies only to the events that satisfy a condition. */
  public void when(Guard condition, Runnable body) {
    Guard outer = guard;
    boolean wasSkipping = skipping;
    Guard.Unreliable outerUnreliable = unreliable;
    if (condition instanceof Guard.Unreliable reader) {
      unreliable = skipping ? unreliable : reader;
      skipping = true;
    } else if (condition.equals(Guard.UNKNOWN)) {
      unreliable = null;
      skipping = true;
    } else {
      guard = Guard.and(guard, condition);
    }
    try {
      if (!guard.equals(Guard.NEVER)) {
        body.run();
      }
    } finally {
      guard = outer;
      skipping = wasSkipping;
      unreliable = outerUnreliable;
    }
  }

  /** Translates branches of which an event takes the first whose condition it satisfies. */
  public void choose(List<Branch> branches) {
    new Branches(this, steps, guard, branches).translate();
  }

  /**
   * Adds a step that parses a value. An event that it misses goes on.
   *
   * @param keepsEventKeys whether a key from the event and a capture of its name both count as the
   *     field's values. Otherwise the later one replaces the earlier
   */
  public ParseResult parse(TableStep step, Term source, boolean keepsEventKeys) {
    for (String name : step.captures) {
      if (SourceTable.isReserved(name)) {
        throw new SpecException(
            "It sets " + quote(name) + ", which is reserved. Rename that field.");
      }
    }
    if (source.equals(Term.UNSET) && !skipping) {
      return new ParseResult(Guard.NEVER, Guard.NEVER);
    } else if (skipping || !place(step, source)) {
      leaveOut(step::maySet);
      return new ParseResult(Guard.UNKNOWN, Guard.UNKNOWN);
    }
    if (step.openNames != null) {
      others.undoRemovals();
      leaveOutOthers(step);
    }
    step.captures.forEach(values::get);
    Map<String, Term> before = new HashMap<>();
    names().stream().filter(step::gives).forEach(name -> before.put(name, peek(name)));
    steps.add(step);
    values.apply(step);
    for (String name : names()) {
      Term old = before.get(name);
      if (old != null && !step.overwrites.test(name)) {
        keepAllValues(step, name, old, keepsEventKeys);
      }
    }
    Field outcome = steps.outcome(step);
    return new ParseResult(
        Guard.same(outcome, Term.text("true")), Guard.same(outcome, Term.text("false")));
  }

  /** Keeps what a parser finds, but the pipeline does not want, out of {@code _fields}. */
  private void leaveOutOthers(TableStep step) {
    Runnable undone =
        () ->
            script.unsupported(
                step.line.refuse(
                    "The keys that this leaves out cannot be told from another parser's in _fields",
                    "Leave them out in a query on the view"));
    List<String> wildcards = nameLiterals(step.unwanted);
    if (!wildcards.isEmpty() && (steps.takeNames() || !others.remove(wildcards, undone))) {
      undone.run();
    }
  }

  /**
   * A field that has come up gets a column, and so is not in {@code _fields}.
   *
   * @return the globs with a wildcard; none if they would remove nothing
   */
  private List<String> nameLiterals(List<String> globs) {
    globs.stream()
        .filter(glob -> !glob.contains("*"))
        .forEach(glob -> values.get(glob.replaceFirst("^!", "")));
    List<String> wildcards = globs.stream().filter(glob -> glob.contains("*")).toList();
    return wildcards.stream().allMatch(glob -> glob.startsWith("!")) ? List.of() : wildcards;
  }

  /**
   * Adds a step that parses pairs, of which the pipeline takes only these.
   *
   * @param names by their keys
   */
  public ParseResult parseOnly(TableStep step, Term source, Map<String, String> names) {
    String prefix = steps.ownField("pairs", step).name() + ".";
    step.prefix(prefix).captures(names.keySet().stream().map(key -> prefix + key).toList());
    others.hide(prefix + "*");
    ParseResult result = parse(step, source, /* keepsEventKeys= */ false);
    List<Guard> found = new ArrayList<>();
    names.forEach(
        (key, name) -> {
          Term value = peek(prefix + key);
          change(name, old -> Term.first(value, old));
          set(prefix + key, Term.UNSET);
          found.add(Guard.isFilled(value));
          if (result.matched.equals(Guard.UNKNOWN)) {
            leaveOut(name::equals);
            found.add(Guard.UNKNOWN);
          }
        });
    return new ParseResult(Guard.or(found), Guard.NEVER);
  }

  /** Says when the step runs and what it reads. Returns false if only SQL could tell either. */
  private boolean place(TableStep step, Term source) {
    Map<String, String> parser = new LinkedHashMap<>(step.parsing);
    try {
      Field field = steps.store(source, step.line);
      step.when = steps.when(guard, step.line);
      step.guard = guard;
      step.parsing.clear();
      String name = steps.nameNow(field);
      if (!name.equals(steps.raw.name())) {
        step.option("source", name);
      }
    } catch (SpecException e) {
      skip(step.line, step.line.blame("the parser", e), name -> false);
      return false;
    }
    step.parsing.putAll(parser);
    step.option("on-miss", "continue");
    return true;
  }

  private void keepAllValues(TableStep step, String name, Term old, boolean keepsEventKeys) {
    boolean declared = step.declares(name);
    boolean hadValue = FieldValues.isDeclared(old, guard);
    if (declared && (step.repeats.contains(name) || hadValue)) {
      repeated.add(name);
    } else if (!keepsEventKeys || !(declared ? !old.equals(Term.UNSET) : hadValue)) {
      return;
    }
    Term inTable = new Term.Typed(new Field(name, steps.setters(name)), Kind.LIST, Map.of());
    Term outside = old instanceof Term.First first ? first.otherwise() : old;
    boolean isInTable = outside instanceof Field field && field.name().equals(name);
    if (isInTable || outside.equals(Term.UNSET)) {
      values.put(FieldValues.allOf(name), inTable);
    } else {
      assign(FieldValues.allOf(name), Term.list(List.of(outside, inTable)));
    }
  }

  /**
   * Reads a value as a time; unset if it is none.
   *
   * @param formats of which the first that fits is used
   * @param language the options {@code timezone} and {@code locale}, where it needs them
   */
  public Term time(Term source, List<String> formats, Map<String, String> language) {
    return new TimeColumns(table, steps)
        .read(skipping ? Term.UNSET : source, formats, language, line);
  }

  /** The name of a field of the table that has this value at the end. */
  public String keep(Term term) {
    return steps.store(Term.joined(List.of(term)), line).name();
  }

  /** Makes each field that is set again by design a list, in place of its column {@code _all}. */
  public void listRepeatedFields() {
    for (String name : names()) {
      Term all = repeated.contains(name) ? peek(FieldValues.allOf(name)) : Term.UNSET;
      if (!all.equals(Term.UNSET)) {
        Term one = peek(name);
        set(
            name,
            all instanceof Term.Typed
                ? all
                : Term.choice(Guard.isSet(one), Term.first(all, one), Term.UNSET));
      }
    }
  }

  /**
   * Writes the table, the view if it has a name, and a query.
   *
   * @param shown the fields that the pipeline sends on
   */
  public void write(@Nullable String view, Predicate<String> shown) {
    new ViewWriter(table, steps, values, script).write(view, shown, dropped, others);
  }
}
