package io.github.flinkgrok.cli.explain;

import static io.github.flinkgrok.event.Messages.printable;

import io.github.flinkgrok.cli.explain.Findings.Example;
import io.github.flinkgrok.cli.explain.Findings.Group;
import io.github.flinkgrok.cli.output.JsonLines;
import io.github.flinkgrok.grok.Explanation;
import io.github.flinkgrok.grok.ExpressionSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.flink.table.types.logical.RowType;
import picocli.CommandLine.Help.Ansi.Style;

/** Writes findings for a person: the rates, the first row, and the first reject of each cause. */
public final class Report {
  private static final int LONGEST_VALUE = 100;

  private final Paint paint;
  private final StringBuilder text = new StringBuilder();

  public Report(boolean colour) {
    this.paint = new Paint(colour);
  }

  public String of(Findings findings) {
    List<Group> groups = findings.groups();
    long rows = Arrays.stream(findings.hits).sum();
    long events = rows + groups.stream().mapToLong(group -> group.count).sum();
    if (events > 1) {
      rates(findings, rows, events);
    }
    if (findings.firstRow != null) {
      firstRow(findings.firstRow, findings.plan.rowType(), events > 1 ? "The first row" : "A row");
    }
    groups.forEach(this::rejects);
    return text.toString();
  }

  private void rates(Findings findings, long rows, long events) {
    // Rounded down, so that only a log without rejects shows 100%.
    double percent = Math.floor(10_000.0 * rows / events) / 100;
    heading(
        String.format(
            Locale.ROOT,
            "%,d events: %,d parsed (%.2f%%), %,d rejected",
            events,
            rows,
            percent,
            events - rows));
    List<ExpressionSpec> expressions = findings.plan.expressionSpecs();
    int width = count(rows).length();
    for (int i = 1; i <= expressions.size(); i++) {
      line(
          pad(count(findings.hits[i]), -width)
              + " by expression "
              + i
              + ": "
              + shorten(printable(expressions.get(i - 1).source())));
    }
  }

  private void firstRow(Findings.FirstRow first, RowType type, String title) {
    heading(title + ", from " + printable(first.example().place().toString()));
    markedLine(first.example());
    List<String> names = type.getFieldNames().stream().map(name -> printable(name)).toList();
    List<String> types =
        type.getChildren().stream().map(each -> printable(each.asSummaryString())).toList();
    List<String> values = JsonLines.values(type, first.row());
    for (int i = 0; i < names.size(); i++) {
      line(
          pad(names.get(i), longest(names))
              + "  "
              + pad(types.get(i), longest(types))
              + "  "
              + shorten(values.get(i)));
    }
  }

  private void rejects(Group group) {
    heading(count(group.count) + (group.count == 1 ? " reject: " : " rejects: ") + group.cause);
    line(
        (group.count == 1 ? "From " : "The first is from ")
            + printable(group.example.place().toString()));
    markedLine(group.example);
    if (group.example.explanation() instanceof Explanation.Miss miss) {
      line("Expected " + miss.expected() + ", found " + miss.found() + ",");
      miss.place().trace(1).lines().forEach(this::line);
    } else {
      line(printable(group.error));
    }
  }

  private void markedLine(Example example) {
    Explanation explanation = example.explanation();
    List<Explanation.Mark> marks = explanation == null ? List.of() : explanation.marks();
    int failure =
        explanation instanceof Explanation.Miss miss ? miss.position() : MarkedLine.NO_FAILURE;
    MarkedLine.of(paint, example.text(), marks, failure).forEach(this::line);
  }

  private void heading(String heading) {
    text.append(text.isEmpty() ? "" : "\n").append(paint.with(Style.bold, heading)).append('\n');
  }

  private void line(String line) {
    text.append("  ").append(line).append('\n');
  }

  private static int longest(List<String> texts) {
    return texts.stream().mapToInt(String::length).max().orElse(0);
  }

  /** On the right; on the left for a negative width. */
  private static String pad(String cell, int width) {
    String spaces = " ".repeat(Math.abs(width) - cell.length());
    return width < 0 ? spaces + cell : cell + spaces;
  }

  private static String shorten(String value) {
    return value.codePointCount(0, value.length()) > LONGEST_VALUE
        ? value.substring(0, value.offsetByCodePoints(0, LONGEST_VALUE)) + "..."
        : value;
  }

  private static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }
}
