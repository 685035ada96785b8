package io.github.flinkgrok.cli.explain;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.grok.Explainer;
import io.github.flinkgrok.grok.Explanation;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.parse.Parser;
import io.github.flinkgrok.parse.extract.StepRunner;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.parse.plan.StepSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Counts a log's rows by step and expression and its rejects by cause, and keeps the first of each.
 */
public final class Findings {
  /**
   * The text that one step read, and what its expressions made of it; or else a whole event.
   *
   * @param step null for a whole event
   */
  record Reading(@Nullable StepSpec step, String text, @Nullable Explanation explanation) {}

  record Example(Place place, List<Reading> readings) {
    Reading last() {
      return readings.get(readings.size() - 1);
    }
  }

  record FirstRow(Example example, RowData row) {}

  static final class Group {
    final String cause;
    final Example example;
    final String error;

    /** Whether a step rejected the events, and not a column or the breaker. */
    final boolean byStep;

    long count;

    Group(String cause, Example example, String error, boolean byStep) {
      this.cause = cause;
      this.example = example;
      this.error = error;
      this.byStep = byStep;
    }
  }

  /** What one step did with the events. */
  static final class StepCounts {
    final StepSpec step;

    /** Its hits that became rows, by the number of the expression. 0 counts those of a parser. */
    final long[] rows;

    long misses;
    long skips;
    private final Optional<Explainer> explainer;

    StepCounts(StepSpec step) {
      this.step = step;
      List<ExpressionSpec> expressions = step.expressions().specs();
      rows = new long[expressions.size() + 1];
      explainer =
          expressions.isEmpty() ? Optional.empty() : Optional.of(new Explainer(expressions));
    }
  }

  final Plan plan;
  final List<StepCounts> steps;
  long rows;
  @Nullable FirstRow firstRow;

  private final Map<String, Group> groups = new LinkedHashMap<>();

  public Findings(Plan plan) {
    this.plan = plan;
    steps = plan.spec.extraction().steps().stream().map(StepCounts::new).toList();
  }

  public void addRow(RowData row, Event event, Parser parser) {
    rows++;
    count(parser, true);
    if (firstRow == null) {
      firstRow = new FirstRow(example(event, parser, parser.steps()), row);
    }
  }

  /** A breaker's reject has no event. */
  public void addReject(Reject reject, @Nullable Event event, Parser parser) {
    String cause = reject.reason().label();
    if (event == null) {
      add(cause, reject, false, () -> wholeText(reject.place(), reject.text()));
      return;
    }
    count(parser, false);
    StepRunner step = parser.rejectingStep();
    if (step == null) {
      String column = parser.rejectedColumn();
      add(
          column == null ? cause : cause + " in column " + quote(column),
          reject,
          false,
          () -> example(event, parser, parser.steps()));
      return;
    }
    Example example =
        reject.reason() == Reason.MATCH_LIMIT
            ? wholeText(reject.place(), reject.text())
            : example(event, parser, List.of(step));
    if (hasSeveralSteps()) {
      cause += " in step " + step.spec().number();
    }
    if (example.last().explanation() instanceof Explanation.Miss miss) {
      cause += " at " + miss.token();
      cause +=
          step.spec().expressions().specs().size() > 1 ? " of expression " + miss.expression() : "";
    }
    add(cause, reject, true, () -> example);
  }

  boolean hasSeveralSteps() {
    return steps.size() > 1;
  }

  private void add(String cause, Reject reject, boolean byStep, Supplier<Example> example) {
    groups.computeIfAbsent(cause, key -> new Group(key, example.get(), reject.error(), byStep))
        .count++;
  }

  private void count(Parser parser, boolean isRow) {
    List<StepRunner> runners = parser.steps();
    for (int i = 0; i < runners.size(); i++) {
      StepCounts counts = steps.get(i);
      switch (runners.get(i).result()) {
        case HIT -> counts.rows[runners.get(i).matchedExpression()] += isRow ? 1 : 0;
        case MISS -> counts.misses++;
        case SKIPPED -> counts.skips++;
        case NOT_REACHED -> {}
      }
    }
  }

  private Example example(Event event, Parser parser, List<StepRunner> shown) {
    List<Reading> readings = new ArrayList<>();
    for (StepRunner step : shown) {
      String text = step.subject(event);
      if (text != null) {
        Optional<Explainer> explainer = steps.get(parser.steps().indexOf(step)).explainer;
        readings.add(
            new Reading(step.spec(), text, explainer.map(each -> each.explain(text)).orElse(null)));
      }
    }
    return readings.isEmpty()
        ? wholeText(event.place(), event.text())
        : new Example(event.place(), readings);
  }

  private static Example wholeText(Place place, String text) {
    return new Example(place, List.of(new Reading(null, text, null)));
  }

  /** The largest first. */
  List<Group> groups() {
    return groups.values().stream()
        .sorted(Comparator.comparingLong(group -> -group.count))
        .toList();
  }
}
