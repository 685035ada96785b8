package io.github.flinkgrok.cli.explain;

import static io.github.flinkgrok.event.Messages.printable;

import io.github.flinkgrok.cli.explain.Findings.Group;
import io.github.flinkgrok.cli.output.JsonLines;
import io.github.flinkgrok.grok.Explanation;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.parse.plan.StepSpec;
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

  private boolean namesSteps;

  public Report(boolean colour) {
    this.paint = new Paint(colour);
  }

  public String of(Findings findings) {
    List<Group> groups = findings.groups();
    long rows = findings.rows;
    namesSteps = findings.hasSeveralSteps();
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
    findings.steps.forEach(step -> stepRates(step, count(rows).length()));
  }

  private void stepRates(Findings.StepCounts counts, int width) {
    String indent = namesSteps ? "  " : "";
    if (namesSteps || counts.skips > 0) {
      line(
          "Step %s: %s in rows, %s missed, %s skipped"
              .formatted(
                  counts.step.number(),
                  count(Arrays.stream(counts.rows).sum()),
                  count(counts.misses),
                  count(counts.skips)));
    }
    List<ExpressionSpec> expressions = counts.step.expressions().specs();
    for (int i = 1; i <= expressions.size(); i++) {
      line(
          indent
              + pad(count(counts.rows[i]), -width)
              + " by expression "
              + i
              + ": "
              + shorten(printable(expressions.get(i - 1).source())));
    }
  }

  private void firstRow(Findings.FirstRow first, RowType type, String title) {
    heading(title + ", from " + printable(first.example().place().toString()));
    first.example().readings().forEach(this::markedLine);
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
    group.example.readings().forEach(this::markedLine);
    if (group.byStep && group.example.last().explanation() instanceof Explanation.Miss miss) {
      line("Expected " + miss.expected() + ", found " + miss.found() + ",");
      miss.place().trace(1).lines().forEach(this::line);
    } else {
      line(printable(group.error));
    }
  }

  private void markedLine(Findings.Reading reading) {
    StepSpec step = reading.step();
    if (namesSteps && step != null) {
      String source = step.source();
      line(
          "Step "
              + step.number()
              + " reads "
              + (source == null ? "the event" : printable(source))
              + ":");
    }
    Explanation explanation = reading.explanation();
    List<Explanation.Mark> marks = explanation == null ? List.of() : explanation.marks();
    int failure =
        explanation instanceof Explanation.Miss miss ? miss.position() : MarkedLine.NO_FAILURE;
    MarkedLine.of(paint, reading.text(), marks, failure).forEach(this::line);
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
