package io.github.flinkgrok.convert.flow;

/** The type of a {@link Term}. */
public enum Kind {
  TEXT("STRING"),
  INTEGER("BIGINT"),
  FLOAT("DOUBLE"),
  BOOLEAN("BOOLEAN"),
  TIME("TIMESTAMP_LTZ(3)"),
  LIST("ARRAY<STRING>");

  final String sql;

  Kind(String sql) {
    this.sql = sql;
  }

  boolean isNumber() {
    return this == INTEGER || this == FLOAT;
  }

  /** Whether the term is unset, or a constant that is a number of this type. */
  private boolean canHold(Term term) {
    return term.equals(Term.UNSET)
        || (isNumber() && term instanceof Term.Text text && text.text().matches("-?\\d{1,15}"));
  }

  /** The type that can hold the values of both terms. */
  static Kind common(Term one, Term other) {
    Kind a = one.kind();
    Kind b = other.kind();
    if (b.canHold(one)) {
      return b;
    } else if (a.canHold(other) || a == b) {
      return a;
    } else if (a == LIST || b == LIST) {
      return LIST;
    }
    return a.isNumber() && b.isNumber() ? FLOAT : TEXT;
  }
}
