package io.github.flinkgrok.convert.duckdb;

import io.github.flinkgrok.convert.duckdb.DuckType.Kind;
import io.github.flinkgrok.convert.script.Laterals;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.event.SpecException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Translates DuckDB's scalar expressions for one query, and gathers the ways they can fail. */
public final class Transforms {
  static final String BY_HAND =
      "Take a field as it is with 'source', and write the expression in the script's view by hand;"
          + " docs/migration/tailpipe.md lists what is translated";

  /** What the names in an expression mean. */
  public interface Scope {
    Value value(String name);

    /** The text that the value was read from, if it is at hand. */
    default Optional<Value> text(String name) {
      return Optional.empty();
    }
  }

  /** A {@code strptime} of a field, which a column of the log's table can do by itself. */
  public record FormattedField(String field, String format) {}

  private final Laterals laterals;
  private final Set<String> errors = new LinkedHashSet<>();

  public Transforms(Laterals laterals) {
    this.laterals = laterals;
  }

  static SpecException untranslatable(String construct) {
    return new SpecException(construct + " has no translation. " + BY_HAND + ".");
  }

  /** The SQL of each error, which is NULL where there is none. */
  public List<String> errors() {
    return List.copyOf(errors);
  }

  public static Optional<FormattedField> asFormattedField(String expression, Line line) {
    if (ExprParser.parse(expression, line) instanceof Expr.Call call
        && call.name().equals("strptime")
        && call.arguments().size() == 2
        && call.arguments().get(0) instanceof Expr.Name field
        && call.arguments().get(1) instanceof Expr.Text format) {
      return Optional.of(new FormattedField(field.name(), TimeFunctions.format(format.text())));
    }
    return Optional.empty();
  }

  /**
   * The value of an expression.
   *
   * @param column what a reject's message names
   * @param type null to keep the expression's own
   */
  public Value translate(
      String expression, Line line, Scope scope, String column, @Nullable DuckType type) {
    Translator translator = new Translator(scope, casts(column));
    Expr tree = ExprParser.parse(expression, line);
    Value value = translator.value(tree);
    if (type == null) {
      return value.type().is(Kind.NULL) ? Value.nullOf(DuckType.VARCHAR) : value;
    }
    return convert(value, column, type);
  }

  /** A value in a column's type. For a list, a single value becomes a list of one. */
  public Value convert(Value value, String column, DuckType type) {
    if (!type.array() || value.type().array()) {
      return casts(column).to(type, value);
    }
    if (type.isNarrow()) {
      throw new SpecException("Flink cannot make a " + type + " of one value. Write integer[].");
    }
    String element = casts(column).to(type.element(), value).sql();
    return new Value("CASE WHEN %s IS NOT NULL THEN ARRAY[%1$s] END".formatted(element), type);
  }

  private Casts casts(String column) {
    return new Casts(laterals, column, errors::add, "");
  }
}
