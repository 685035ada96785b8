package io.github.flinkgrok.convert.script;

import static io.github.flinkgrok.convert.ddl.CreateTable.identifier;
import static io.github.flinkgrok.convert.ddl.CreateTable.literal;
import static io.github.flinkgrok.event.Messages.printable;

import io.github.flinkgrok.convert.source.Line;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The statements so far, and what the user should know about them. */
public final class Script {
  private static final int WIDTH = 100;

  private final String header;
  private final Map<String, String> settings = new LinkedHashMap<>();
  private final StringBuilder body = new StringBuilder();
  private final List<String> notes = new ArrayList<>();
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
    notes.add(line + ": " + printable(text));
    add(comment(text));
  }

  public List<String> notes() {
    return List.copyOf(notes);
  }

  public String text() {
    StringBuilder text = new StringBuilder(header);
    settings.forEach(
        (key, value) -> text.append("SET %s = %s;\n".formatted(literal(key), literal(value))));
    return text.append(callsFunctions ? "LOAD MODULE grok;\n" : "").append(body).toString();
  }
}
