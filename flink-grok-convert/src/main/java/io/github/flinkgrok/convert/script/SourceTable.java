package io.github.flinkgrok.convert.script;

import static io.github.flinkgrok.convert.ddl.CreateTable.identifier;
import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.ColumnList;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.convert.ddl.CreateTable;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.parse.plan.Binding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A table of logs. Each part knows the line that it came from, so that what the spec refuses is
 * reported there.
 */
public final class SourceTable {
  private static final Pattern RESERVED =
      Pattern.compile(
          "(?i)_(?:raw|unmatched_rows|error|time|pattern|offset|breaker|fields|warnings)");

  private record Part(
      Line line, String construct, @Nullable String column, Map<String, String> options) {}

  private final String name;
  private final CreateTable sql;
  private final List<Part> parts = new ArrayList<>();
  private final Map<String, String> grokOptions = new HashMap<>();
  private List<String> pathFields = List.of();

  public SourceTable(String name, String path) {
    this(name);
    connectorOption("connector", "grok-files");
    connectorOption("path", path);
  }

  /** A table that has no connector yet. */
  public SourceTable(String name) {
    this.name = name;
    sql = new CreateTable(name);
  }

  public String name() {
    return name;
  }

  /** Adds an option that is not the parser's, by its whole key. */
  public void connectorOption(String key, String value) {
    sql.option(key, value);
  }

  /** Gives the steps the path of the event's file, as a field. */
  public void pathField(String field) {
    sql.option("path-field", field);
    pathFields = List.of(field);
  }

  /** Whether the parser itself would fill a column of this name. */
  public static boolean isReserved(String column) {
    return RESERVED.matcher(column).matches();
  }

  public void comment(String text) {
    sql.comment(text);
  }

  /** Chooses the files by a grok expression that is known to be right, and has these fields. */
  public void fileLayout(String layout, List<String> fields) {
    sql.option("file-layout", layout);
    pathFields = fields;
  }

  /** Lets the job go on, with a warning, where the logs have been removed. */
  public void skipMissingFiles() {
    sql.option("source.skip-missing-files", "true");
  }

  /** Adds an option, by its key without {@code grok.}. */
  public void option(Line line, String construct, String key, String value) {
    add(new Part(line, construct, null, Map.of("grok." + key, value)));
  }

  /** Adds options that are valid only together. */
  public void options(Line line, String construct, Map<String, String> options) {
    add(new Part(line, construct, null, prefixed(options)));
  }

  /** The same for options that are checked at once, and not added if they are wrong. */
  public void checkedOptions(Line line, String construct, Map<String, String> options) {
    Map<String, String> all = patternOptions();
    all.putAll(prefixed(options));
    line.check(construct, () -> ResolvedSpec.fromOptions(all, BreakerType.LINE));
    options(line, construct, options);
  }

  private static Map<String, String> prefixed(Map<String, String> options) {
    Map<String, String> prefixed = new LinkedHashMap<>();
    options.forEach((key, value) -> prefixed.put("grok." + key, value));
    return prefixed;
  }

  /** Adds an option that several parts of a pipeline may ask for, if they agree on its value. */
  public void sharedOption(Line line, String key, String value) {
    String other = grokOptions.get("grok." + key);
    if (other == null) {
      checkedOptions(line, quote(key), Map.of(key, value));
    } else if (!other.equals(value)) {
      throw line.refuse(
          "A table has one grok.%s, and an earlier part needs %s, not %s"
              .formatted(printable(key), quote(other), quote(value)),
          "Make the two agree, or convert them apart");
    }
  }

  /** The options so far that define grok patterns, by their whole keys. */
  public Map<String, String> patternOptions() {
    Map<String, String> options = new HashMap<>(grokOptions);
    options.keySet().removeIf(key -> !key.matches("grok\\.(?:patterns-path|definitions\\..*)"));
    return options;
  }

  /**
   * Adds a column that the parser fills.
   *
   * @param settings its options, by their last words, such as {@code format}
   */
  public void column(Line line, String name, String type, Map<String, String> settings) {
    String construct = "column " + quote(name);
    Map<String, String> options = new TreeMap<>();
    settings.forEach((key, value) -> options.put("grok.fields." + name + "." + key, value));
    add(new Part(line, construct, line.check(construct, () -> identifier(name)) + type, options));
    sql.column(name, type);
  }

  /** Adds a computed or metadata column. */
  public void otherColumn(String name, String definition) {
    sql.column(name, definition);
  }

  private void add(Part part) {
    parts.add(part);
    grokOptions.putAll(part.options);
    part.options.forEach(sql::option);
  }

  /**
   * The spec of the table so far. Its refusal has those of later columns as suppressed exceptions.
   */
  public ResolvedSpec spec() {
    try {
      return check(parts);
    } catch (SpecException whole) {
      List<SpecException> faults = faults();
      faults.stream().skip(1).forEach(later -> faults.get(0).addSuppressed(later));
      throw faults.isEmpty() ? whole : faults.get(0);
    }
  }

  /** Goes on past a faulty column, but not past a faulty option, which later parts may need. */
  private List<SpecException> faults() {
    List<SpecException> faults = new ArrayList<>();
    List<Part> valid = new ArrayList<>();
    for (Part part : parts) {
      valid.add(part);
      try {
        check(valid);
      } catch (SpecException e) {
        faults.add(part.line.blame(part.construct, e));
        valid.remove(valid.size() - 1);
        if (part.column == null) {
          break;
        }
      }
    }
    return faults;
  }

  private ResolvedSpec check(List<Part> some) {
    Map<String, String> options = new HashMap<>();
    some.forEach(part -> options.putAll(part.options));
    ResolvedSpec spec = ResolvedSpec.fromOptions(options, BreakerType.LINE);
    String columns =
        some.stream().map(Part::column).filter(Objects::nonNull).collect(joining(", "));
    if (!columns.isEmpty()) {
      spec.bind(Binding.declared(ColumnList.parse(columns)).withGivenFields(pathFields));
    }
    return spec;
  }

  /** The statement, once the spec has taken it. */
  public String sql() {
    spec();
    return sql.sql();
  }
}
