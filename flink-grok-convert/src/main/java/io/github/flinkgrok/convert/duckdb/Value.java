package io.github.flinkgrok.convert.duckdb;

import io.github.flinkgrok.event.SpecException;

/** Flink SQL that can stand as an operand, and the type that DuckDB gives its value. */
public record Value(String sql, DuckType type) {
  /** Some translations repeat an operand, so nesting them multiplies the length. */
  private static final int LONGEST = 20_000;

  public Value {
    if (sql.length() > LONGEST) {
      throw new SpecException("It needs more than " + LONGEST + " characters of SQL. Simplify it.");
    }
  }

  public static Value nullOf(DuckType type) {
    return new Value("CAST(NULL AS " + type.stored() + ")", type);
  }
}
