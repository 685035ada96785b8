package io.github.flinkgrok.cli.explain;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.grok.Explainer;
import io.github.flinkgrok.grok.Explanation;
import io.github.flinkgrok.parse.Parser;
import io.github.flinkgrok.parse.plan.Plan;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Counts a log's rows by expression and its rejects by cause, and keeps the first of each. */
public final class Findings {
  /** An event, or the field of it that the expressions read, and what they made of it. */
  record Example(Place place, String text, @Nullable Explanation explanation) {}

  record FirstRow(Example example, RowData row) {}

  static final class Group {
    final String cause;
    final Example example;
    final String error;
    long count;

    Group(String cause, Example example, String error) {
      this.cause = cause;
      this.example = example;
      this.error = error;
    }
  }

  final Plan plan;

  /** By the number of the expression; 0 counts the rows of a spec that has none. */
  final long[] hits;

  @Nullable FirstRow firstRow;

  private final Optional<Explainer> explainer;
  private final Map<String, Group> groups = new LinkedHashMap<>();

  public Findings(Plan plan) {
    this.plan = plan;
    this.explainer = plan.newExplainer();
    this.hits = new long[plan.expressionSpecs().size() + 1];
  }

  public void addRow(RowData row, Event event, Parser parser) {
    hits[parser.matchedExpression()]++;
    if (firstRow == null) {
      firstRow = new FirstRow(example(event, parser), row);
    }
  }

  public void addReject(Reject reject, @Nullable Event event, Parser parser) {
    Example example =
        event == null || reject.reason() == Reason.MATCH_LIMIT
            ? new Example(reject.place(), reject.text(), null)
            : example(event, parser);
    groups.computeIfAbsent(
            cause(reject, example), cause -> new Group(cause, example, reject.error()))
        .count++;
  }

  private Example example(Event event, Parser parser) {
    String subject = parser.subject(event);
    return subject == null
        ? new Example(event.place(), event.text(), null)
        : new Example(
            event.place(), subject, explainer.map(each -> each.explain(subject)).orElse(null));
  }

  private String cause(Reject reject, Example example) {
    String label = reject.reason().label();
    if (example.explanation() instanceof Explanation.Miss miss) {
      return label
          + " at "
          + miss.token()
          + (hits.length > 2 ? " of expression " + miss.expression() : "");
    }
    // A fault in a value starts with its column, as in: column 'n' (INT) cannot take ...
    String detail = reject.detail();
    int nameEnd = detail.startsWith("column '") ? detail.indexOf("' ") : -1;
    return nameEnd < 0
        ? label
        : label + " in " + Messages.printable(detail.substring(0, nameEnd + 1));
  }

  /** The largest first. */
  List<Group> groups() {
    return groups.values().stream()
        .sorted(Comparator.comparingLong(group -> -group.count))
        .toList();
  }
}
