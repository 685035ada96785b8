package io.github.flinkgrok.convert.flow;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The value of a field at some point of a pipeline, as an expression over the table's fields. */
@SuppressWarnings("ClassInitializationDeadlock") // A conversion runs on one thread.
public sealed interface Term {
  Term UNSET = new Unset();

  default Kind kind() {
    return Kind.TEXT;
  }

  /** The same value, simplified for the events that satisfy the guard. */
  default Term under(Guard guard) {
    return this;
  }

  /** Refuses a term that would need too much SQL. */
  default void checkSize() {
    var unused = FieldValues.bounded(this);
  }

  static Term text(String text) {
    return new Text(text, /* isFalsy= */ false);
  }

  /** The first of the two that is set. */
  static Term first(Term term, Term otherwise) {
    if (term.equals(UNSET) || term.equals(otherwise)) {
      return otherwise;
    }
    return term instanceof Text || otherwise.equals(UNSET) ? term : new First(term, otherwise);
  }

  static Term choice(Guard test, Term then, Term otherwise) {
    if (test.equals(Guard.ALWAYS) || then.equals(otherwise)) {
      return then;
    }
    return test.equals(Guard.NEVER) ? otherwise : new Choice(test, then, otherwise);
  }

  /** The texts of the parts, one after the other. It is unset if one of them is. */
  static Term joined(List<Term> parts) {
    if (parts.contains(UNSET)) {
      return UNSET;
    } else if (parts.stream().allMatch(Text.class::isInstance)) {
      return text(parts.stream().map(part -> ((Text) part).text()).collect(Collectors.joining()));
    }
    return new Joined(parts);
  }

  /** The term as text, or a placeholder if it is unset. */
  static Term spelled(Term term, String placeholder) {
    if (term.equals(UNSET)) {
      return text(placeholder);
    }
    return term instanceof Text ? term : new Spelled(term, placeholder);
  }

  /** A list of those items that are set. An item that is a list gives all its values. */
  static Term list(List<Term> items) {
    List<Term> set = items.stream().filter(item -> !item.equals(UNSET)).toList();
    if (set.size() == 1 && set.get(0).kind() == Kind.LIST) {
      return set.get(0);
    }
    return set.isEmpty() ? UNSET : new ListOf(set);
  }

  /** No value. */
  record Unset() implements Term {}

  /**
   * A constant.
   *
   * @param isFalsy whether it stands for JavaScript's {@code false} or 0
   */
  record Text(String text, boolean isFalsy) implements Term {}

  /** A field of the table, as these steps have left it. Later steps may set it again. */
  record Field(String name, List<TableStep> setters) implements Term {
    @Override
    public Term under(Guard guard) {
      return setters.stream().allMatch(step -> guard.excludes(step.guard)) ? UNSET : this;
    }

    @Override
    public String toString() {
      return name;
    }
  }

  /**
   * A column that converts a field.
   *
   * @param settings its options, by their last words, such as {@code format}
   */
  record Typed(Field field, Kind kind, Map<String, String> settings) implements Term {
    @Override
    public Term under(Guard guard) {
      return field.under(guard).equals(UNSET) ? UNSET : this;
    }
  }

  /**
   * A time that the table cannot read, as its text is computed in SQL or its zone is another than
   * the table's. The view calls a function for it.
   */
  record ParsedTime(Term text, Map<String, String> options) implements Term {
    static final String COLUMN = "__time";
    static final String SCHEMA = COLUMN + " " + Kind.TIME.sql;
    static final String REGEX = "(?s)(.*)";

    @Override
    public Kind kind() {
      return Kind.TIME;
    }

    @Override
    public Term under(Guard guard) {
      return text.under(guard).equals(UNSET) ? UNSET : this;
    }
  }

  /** A reserved column, such as {@code _time}. */
  record Reserved(String column, Kind kind) implements Term {}

  /** The path of the event's file, and the column to declare for it. */
  record FilePath(String column) implements Term {}

  record First(Term term, Term otherwise) implements Term {
    @Override
    public Kind kind() {
      return Kind.common(term, otherwise);
    }

    @Override
    public Term under(Guard guard) {
      return first(term.under(guard), otherwise.under(guard));
    }
  }

  record Choice(Guard test, Term then, Term otherwise) implements Term {
    @Override
    public Kind kind() {
      return Kind.common(then, otherwise);
    }

    @Override
    public Term under(Guard guard) {
      return choice(test.under(guard), then.under(guard), otherwise.under(guard));
    }
  }

  record Joined(List<Term> parts) implements Term {}

  record Spelled(Term term, String placeholder) implements Term {}

  record ListOf(List<Term> items) implements Term {
    @Override
    public Kind kind() {
      return Kind.LIST;
    }
  }

  record Call(SqlFunction function, Term argument) implements Term {
    @Override
    public Kind kind() {
      return function.gives();
    }

    @Override
    public Term under(Guard guard) {
      return function.of(argument.under(guard));
    }
  }
}
