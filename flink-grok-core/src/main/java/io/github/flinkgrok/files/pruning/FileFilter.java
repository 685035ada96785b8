package io.github.flinkgrok.files.pruning;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.apache.flink.annotation.Internal;

/**
 * A SQL condition, which is asked only whether it can be TRUE.
 *
 * <p>There is no NOT: it is moved into the comparisons, so {@code NOT (a = 1 OR b < 2)} is {@code a
 * <> 1 AND b >= 2}. Then UNKNOWN counts as FALSE, and a part that is not understood as {@link
 * #ANYTHING}.
 */
@Internal
public sealed interface FileFilter extends Serializable {
  FileFilter ANYTHING = new And(List.of());

  /** False only if it is TRUE for no row of which this is known, by the columns' names. */
  boolean mayHold(Function<String, Known> columns);

  /** For messages. Checkpoints keep it too, and a restore compares it, so it must not change. */
  String text();

  /** All parts hold. */
  record And(List<FileFilter> parts) implements FileFilter {
    @Override
    public boolean mayHold(Function<String, Known> columns) {
      return parts.stream().allMatch(part -> part.mayHold(columns));
    }

    @Override
    public String text() {
      return parts.stream().map(FileFilter::text).sorted().collect(joining(" AND ", "(", ")"));
    }
  }

  /** Some part holds. */
  record Or(List<FileFilter> parts) implements FileFilter {
    @Override
    public boolean mayHold(Function<String, Known> columns) {
      return parts.stream().anyMatch(part -> part.mayHold(columns));
    }

    @Override
    public String text() {
      return parts.stream().map(FileFilter::text).sorted().collect(joining(" OR ", "(", ")"));
    }
  }

  /** {@code IS NULL}, or {@code IS NOT NULL}. */
  record IsNull(String column, boolean negated) implements FileFilter {
    @Override
    public boolean mayHold(Function<String, Known> columns) {
      if (!(columns.apply(column) instanceof Known.Value known)) {
        return true;
      }
      return negated ? known.value() != null : (known.value() == null || known.orNull());
    }

    @Override
    public String text() {
      return column + (negated ? " IS NOT NULL" : " IS NULL");
    }
  }

  /** How a column's value compares with a literal. */
  @Internal
  @SuppressWarnings("ImmutableEnumChecker") // The lambdas have no state.
  enum Operator {
    EQUAL("=", order -> order == 0),
    NOT_EQUAL("<>", order -> order != 0),
    LESS("<", order -> order < 0),
    AT_MOST("<=", order -> order <= 0),
    GREATER(">", order -> order > 0),
    AT_LEAST(">=", order -> order >= 0);

    private final String symbol;
    private final IntPredicate holds;

    Operator(String symbol, IntPredicate holds) {
      this.symbol = symbol;
      this.holds = holds;
    }

    public Operator negated() {
      return switch (this) {
        case EQUAL -> NOT_EQUAL;
        case NOT_EQUAL -> EQUAL;
        case LESS -> AT_LEAST;
        case AT_MOST -> GREATER;
        case GREATER -> AT_MOST;
        case AT_LEAST -> LESS;
      };
    }

    /** The same for operands that have changed places. */
    public Operator mirrored() {
      return switch (this) {
        case EQUAL, NOT_EQUAL -> this;
        case LESS -> GREATER;
        case AT_MOST -> AT_LEAST;
        case GREATER -> LESS;
        case AT_LEAST -> AT_MOST;
      };
    }
  }

  /**
   * A column beside a literal. Values of different classes are not compared.
   *
   * @param literal a String, Boolean, BigDecimal, LocalDate, LocalDateTime or Instant
   */
  record Comparison(String column, Operator operator, Comparable<?> literal) implements FileFilter {
    @Override
    public boolean mayHold(Function<String, Known> columns) {
      Known known = columns.apply(column);
      if (known instanceof Known.Value one) {
        return one.value() != null && mayHoldFor(one.value());
      }
      // Unless the literal starts with the prefix too, the prefix decides the order.
      return !(known instanceof Known.Prefix prefix)
          || literal.toString().startsWith(prefix.text())
          || mayHoldFor(prefix.text());
    }

    @SuppressWarnings("unchecked") // Both are of one class.
    private boolean mayHoldFor(Object value) {
      return value.getClass() != literal.getClass()
          || operator.holds.test(((Comparable<Object>) value).compareTo(literal));
    }

    @Override
    public String text() {
      return "%s %s '%s'".formatted(column, operator.symbol, literal.toString().replace("'", "''"));
    }
  }

  /** {@code LIKE}, or {@code NOT LIKE}, with a pattern that escapes nothing. */
  record Like(String column, String pattern, boolean negated) implements FileFilter {
    @Override
    public boolean mayHold(Function<String, Known> columns) {
      Known known = columns.apply(column);
      // Taking _ as % matches more texts, so a miss is certain, and a match is not.
      String[] pieces = pattern.split("[%_]", -1);
      if (known instanceof Known.Prefix prefix) {
        return negated
            || pieces[0].startsWith(prefix.text())
            || prefix.text().startsWith(pieces[0]);
      }
      if (!(known instanceof Known.Value one)) {
        return true;
      }
      return one.value() instanceof String text
          && (negated ? (pattern.contains("_") || !joins(pieces, text)) : joins(pieces, text));
    }

    /** Whether the text is these pieces in order, with anything between them. */
    private static boolean joins(String[] pieces, String text) {
      if (pieces.length == 1 || !text.startsWith(pieces[0])) {
        return text.equals(pieces[0]);
      }
      int at = pieces[0].length();
      for (int i = 1; i < pieces.length - 1; i++) {
        int found = text.indexOf(pieces[i], at);
        if (found < 0) {
          return false;
        }
        at = found + pieces[i].length();
      }
      return text.substring(at).endsWith(pieces[pieces.length - 1]);
    }

    @Override
    public String text() {
      return "%s %sLIKE '%s'".formatted(column, negated ? "NOT " : "", pattern.replace("'", "''"));
    }
  }
}
