package io.github.flinkgrok.convert.flow;

import io.github.flinkgrok.convert.ddl.CreateTable;
import java.util.List;

/**
 * SQL of one argument, which is NULL if the argument is.
 *
 * @param pieces the argument stands between each two of them
 */
public record SqlFunction(Kind takes, Kind gives, List<String> pieces) {
  public static SqlFunction of(Kind takes, Kind gives, String... pieces) {
    return new SqlFunction(takes, gives, List.of(pieces));
  }

  /** A time as text, by a {@code java.time} pattern. The script's time zone is UTC. */
  public static SqlFunction formatTime(String pattern) {
    return of(Kind.TIME, Kind.TEXT, "DATE_FORMAT(", ", " + CreateTable.literal(pattern) + ")");
  }

  /** Whether it gives a text the type of a number or a boolean. */
  boolean isConversion() {
    return gives.isNumber() || gives == Kind.BOOLEAN;
  }

  public Term of(Term argument) {
    return argument.equals(Term.UNSET) ? argument : new Term.Call(this, argument);
  }
}
