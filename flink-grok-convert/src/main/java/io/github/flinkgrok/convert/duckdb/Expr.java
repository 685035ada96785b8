package io.github.flinkgrok.convert.duckdb;

import java.util.List;

/** A DuckDB expression. Operators and CASE are calls. */
sealed interface Expr {
  Expr NULL = new Call("null", List.of());

  record Text(String text) implements Expr {}

  record Numeral(String text) implements Expr {}

  /** A field or column; a nested one has dots. */
  record Name(String name) implements Expr {}

  record Cast(Expr operand, DuckType type, boolean orNull) implements Expr {}

  /** A function or operator, whose name is in lower case. */
  record Call(String name, List<Expr> arguments) implements Expr {}

  static Expr call(String name, Expr... arguments) {
    return new Call(name, List.of(arguments));
  }
}
