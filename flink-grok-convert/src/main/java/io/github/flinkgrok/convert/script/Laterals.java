package io.github.flinkgrok.convert.script;

import static io.github.flinkgrok.convert.ddl.CreateTable.identifier;
import static io.github.flinkgrok.convert.ddl.CreateTable.literal;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.ColumnList;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.parse.plan.Binding;
import io.github.flinkgrok.regex.Dialect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.table.types.logical.RowType;

/** The calls of {@code GROK} and {@code GROK_REGEX} in one query, each of which gives one row. */
public final class Laterals {
  /** A call's alias and the columns of its row. */
  public record Call(String alias, RowType columns) {
    public String column(String name) {
      return alias + "." + identifier(name);
    }
  }

  private final Script script;
  private final Map<String, String> aliases = new HashMap<>();
  private final StringBuilder sql = new StringBuilder();

  public Laterals(Script script) {
    this.script = script;
  }

  /**
   * The columns that a call would give.
   *
   * @param schema empty for a column for each field
   * @param options by their full keys
   * @throws SpecException if the function would refuse the call
   */
  public static RowType columns(
      Dialect dialect, String expression, String schema, Map<String, String> options) {
    Map<String, String> all = new HashMap<>(options);
    all.put(dialect == Dialect.GROK ? "grok.pattern" : "grok.regex", expression);
    Binding binding =
        schema.isEmpty() ? Binding.derived() : Binding.declared(ColumnList.parse(schema));
    return ResolvedSpec.fromOptions(all, BreakerType.NONE).bind(binding).rowType();
  }

  /** Adds a call, unless the query has the same one. */
  public Call call(
      Dialect dialect,
      String input,
      String expression,
      String schema,
      Map<String, String> options) {
    RowType columns = columns(dialect, expression, schema, options);
    List<String> arguments = new ArrayList<>(List.of(input, literal(expression)));
    if (!schema.isEmpty() || !options.isEmpty()) {
      arguments.add(schema.isEmpty() ? "NULL" : literal(schema));
    }
    if (!options.isEmpty()) {
      arguments.add(literal(pairs(options)));
    }
    String oneLine = String.join(", ", arguments);
    String call =
        (dialect == Dialect.GROK ? "GROK(" : "GROK_REGEX(")
            + (oneLine.length() < 90 ? oneLine : String.join(",\n    ", arguments));
    if (!aliases.containsKey(call)) {
      aliases.put(call, "g" + (aliases.size() + 1));
      sql.append(",\n  LATERAL TABLE(%s)) AS g%s".formatted(call, aliases.size()));
      script.loadModule();
    }
    return new Call(requireNonNull(aliases.get(call)), columns);
  }

  /** What follows the first table of the FROM clause. */
  public String sql() {
    return sql.toString();
  }

  /** Flink's map syntax: it splits at commas and then at colons, and unquotes each time. */
  private static String pairs(Map<String, String> options) {
    return new TreeMap<>(options)
        .entrySet().stream()
            .map(pair -> quoted(pair.getKey(), ":") + ":" + quoted(pair.getValue(), ":"))
            .map(pair -> quoted(pair, ","))
            .collect(joining(", "));
  }

  private static String quoted(String text, String separator) {
    return text.contains(separator) || !text.matches("(?s)[^\\s'\"](?:.*\\S)?")
        ? '"' + text.replace("\"", "\"\"") + '"'
        : text;
  }
}
