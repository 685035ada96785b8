package io.github.flinkgrok.convert.script;

import static io.github.flinkgrok.convert.ddl.CreateTable.identifier;
import static io.github.flinkgrok.convert.ddl.CreateTable.literal;
import static io.github.flinkgrok.event.Messages.printable;

import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The statements so far, and what the user should know about them. */
public final class Script {
  private static final int WIDTH = 100;

  private final String header;
  private final Map<String, String> settings = new LinkedHashMap<>();
  private final StringBuilder body = new StringBuilder();
  private final Set<String> notes = new LinkedHashSet<>();
  private final Set<String> unsupported = new LinkedHashSet<>();
  private final Set<String> refusals = new LinkedHashSet<>();
  private final Set<String> hints = new LinkedHashSet<>();
  private final List<String> queries = new ArrayList<>();
  private final Set<String> names = new HashSet<>();
  private boolean callsFunctions;

  public Script(List<String> files) {
    header =
        comment("Converted by flink-grok from " + String.join(", ", files) + ".")
            + comment("Another SQL client needs flink-grok-sql.jar, in lib/ or by ADD JAR.");
    // In any other mode, Flink's SQL client refuses a query in a script.
    set("sql-client.execution.result-mode", "tableau");
  }

  /** Text of any kind as one line of comment. */
  public static String comment(String text) {
    return "-- " + printable(text) + "\n";
  }

  /** An item of a SELECT list. */
  public static String named(String sql, String name) {
    return sql.replaceFirst("^\\w+\\.", "").equals(identifier(name))
        ? sql
        : sql + " AS " + identifier(name);
  }

  /** Items with commas between them, indented. Plain names share a line. */
  public static String wrapped(List<String> items, String indent) {
    List<String> lines = new ArrayList<>();
    for (String item : items) {
      int last = lines.size() - 1;
      boolean afterName = last >= 0 && !lines.get(last).contains(" AS `");
      if (afterName
          && !item.contains(" AS `")
          && lines.get(last).length() + item.length() < WIDTH) {
        lines.set(last, lines.get(last) + ", " + item);
      } else {
        lines.add(indent + item);
      }
    }
    return String.join(",\n", lines);
  }

  /** {@code wanted}, or {@code logs} for a blank one; with a number if that name is taken. */
  public String newName(String wanted) {
    String stem = wanted.isBlank() ? "logs" : wanted;
    String name = stem;
    for (int number = 2; !names.add(name); number++) {
      name = stem + "_" + number;
    }
    return name;
  }

  public void set(String key, String value) {
    settings.put(key, value);
  }

  public void loadModule() {
    callsFunctions = true;
  }

  /** Adds a statement, which ends in a semicolon and a line end. */
  public void add(String statement) {
    body.append('\n').append(statement);
  }

  /** Says something in a comment, and on the terminal. */
  public void note(Line line, String text) {
    if (notes.add(line + ": " + printable(text))) {
      add(comment(text));
    }
  }

  /** Says on the terminal what may explain a problem, also if the conversion fails. */
  public void hint(String text) {
    hints.add(text);
  }

  /** Ends the script with a query of a table or view. */
  public void query(String name) {
    queries.add("\nSELECT * FROM " + identifier(name) + ";\n");
  }

  /** Reports a part that has no translation, and that the script does without. */
  public void unsupported(SpecException reason) {
    unsupported.add(String.valueOf(reason.getMessage()));
  }

  /** Reports something that no script can do without, and the problems that it has suppressed. */
  public void refuse(SpecException reason) {
    refusals.add(String.valueOf(reason.getMessage()));
    Stream.of(reason.getSuppressed())
        .forEach(other -> refusals.add(String.valueOf(other.getMessage())));
  }

  /**
   * Reports what a check refuses, so that one run names every problem. Returns whether it passed.
   */
  public boolean passes(Runnable check) {
    try {
      check.run();
      return true;
    } catch (SpecException e) {
      refuse(e);
      return false;
    }
  }

  /** The same for work with a result, which is empty if it is refused. */
  public <T> Optional<T> attempt(Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (SpecException e) {
      refuse(e);
      return Optional.empty();
    }
  }

  /**
   * Fails with everything that was reported, one to a line.
   *
   * @param skipUnsupported whether unsupported parts alone are no failure
   */
  public void check(boolean skipUnsupported) {
    if (refusals.isEmpty() && (skipUnsupported || unsupported.isEmpty())) {
      return;
    }
    List<String> lines = new ArrayList<>();
    unsupported.forEach(
        reason -> lines.add(skipUnsupported ? "Can be left out: " + reason : reason));
    lines.addAll(refusals);
    lines.addAll(hints);
    if (refusals.isEmpty()) {
      lines.add("With --skip-unsupported, the script leaves out what has no translation.");
    }
    throw new SpecException(String.join("\n", lines));
  }

  /** What to say on the terminal. */
  public List<String> notes() {
    return Stream.of(leftOut(), hints.stream(), notes.stream()).flatMap(lines -> lines).toList();
  }

  private Stream<String> leftOut() {
    return unsupported.stream().map(reason -> "Left out: " + reason);
  }

  public String text() {
    StringBuilder text = new StringBuilder(header);
    leftOut().flatMap(String::lines).map(Script::comment).forEach(text::append);
    settings.forEach(
        (key, value) -> text.append("SET %s = %s;\n".formatted(literal(key), literal(value))));
    text.append(callsFunctions ? "LOAD MODULE grok;\n" : "").append(body);
    queries.forEach(text::append);
    return text.toString();
  }
}
