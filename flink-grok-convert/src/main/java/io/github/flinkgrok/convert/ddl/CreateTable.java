package io.github.flinkgrok.convert.ddl;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A {@code CREATE TABLE} statement, put together in order. It holds no control characters. */
public final class CreateTable {
  /** Longer names do not push the others' types and values to the right. */
  private static final int WIDEST_ALIGNED = 40;

  private record Line(String left, String right) {}

  private final String table;
  private final List<String> comments = new ArrayList<>();
  private final List<Line> columns = new ArrayList<>();
  private final List<String> clauses = new ArrayList<>();
  private final List<Line> options = new ArrayList<>();
  private String partitioning = "";

  public CreateTable(String name) {
    table = identifier(name);
  }

  /**
   * A name in backticks, since so many are keywords.
   *
   * @throws SpecException if it holds a control character, for which a name has no escape
   */
  public static String identifier(String name) {
    if (!printable(name).equals(name)) {
      throw new SpecException("The name " + quote(name) + " holds a control character.");
    }
    return "`" + name.replace("`", "``") + "`";
  }

  /** A string literal; with control characters, one of the form {@code U&'a\0009b'}. */
  public static String literal(String text) {
    String quoted = "'" + text.replace("'", "''") + "'";
    return printable(text).equals(text)
        ? quoted
        : quoted.chars().mapToObj(c -> escape((char) c)).collect(joining("", "U&", ""));
  }

  private static String escape(char c) {
    String plain = String.valueOf(c);
    return c != '\\' && printable(plain).equals(plain)
        ? plain
        : String.format(Locale.ROOT, "\\%04X", (int) c);
  }

  /** Adds a line of comment above the statement. */
  public CreateTable comment(String text) {
    comments.add("-- " + printable(text) + "\n");
    return this;
  }

  /** Adds a column. Its definition is SQL, such as {@code INT NOT NULL} or {@code AS `a` + 1}. */
  public CreateTable column(String name, String definition) {
    columns.add(new Line(identifier(name), definition));
    return this;
  }

  /** Adds a watermark that stays behind the column by up to 99 seconds or whole minutes. */
  public CreateTable watermark(String column, int seconds) {
    String name = identifier(column);
    String delay = seconds % 60 == 0 ? "'" + seconds / 60 + "' MINUTE" : "'" + seconds + "' SECOND";
    clauses.add("  WATERMARK FOR %s AS %s - INTERVAL %s".formatted(name, name, delay));
    return this;
  }

  public CreateTable partitionedBy(List<String> keys) {
    partitioning =
        keys.stream().map(CreateTable::identifier).collect(joining(", ", "PARTITIONED BY (", ") "));
    return this;
  }

  public CreateTable option(String key, String value) {
    options.add(new Line(literal(key), "= " + literal(value)));
    return this;
  }

  /** The statement, with its semicolon and a line end. */
  public String sql() {
    return String.join("", comments)
        + ("CREATE TABLE " + table + " (\n")
        + Stream.concat(aligned(columns), clauses.stream()).collect(joining(",\n"))
        + ("\n) " + partitioning + "WITH (\n")
        + aligned(options).collect(joining(",\n"))
        + "\n);\n";
  }

  private static Stream<String> aligned(List<Line> lines) {
    int width =
        lines.stream()
            .mapToInt(line -> line.left().length())
            .filter(length -> length <= WIDEST_ALIGNED)
            .max()
            .orElse(1);
    return lines.stream().map(line -> ("  %-" + width + "s %s").formatted(line.left, line.right));
  }
}
