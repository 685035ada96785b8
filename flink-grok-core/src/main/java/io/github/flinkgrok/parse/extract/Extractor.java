package io.github.flinkgrok.parse.extract;

import static io.github.flinkgrok.event.Messages.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.parse.extract.FieldTable.Role;
import io.github.flinkgrok.parse.plan.ExtractionSpec;
import io.github.flinkgrok.parse.plan.FieldRef;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.parse.plan.ReservedColumn;
import io.github.flinkgrok.regex.Outcome;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** Fills the field table from an event: its breaker's fields first, then its expressions'. */
@Internal
public final class Extractor {
  private final FieldRegistry registry;
  private final FieldTable table;
  private final SoleMatch match;
  private final boolean matchAll;
  private final @Nullable Field source;
  private final Field raw;
  private final ExpressionRunner[] expressions;
  private final Candidates candidates;
  private final HeaderCheck headers;
  private final Fault noMatch;
  private final Fault noSource;
  private int matched;

  /** The entry of the source that was read, which {@code overwrite} may have replaced since. */
  private int sourceEntry;

  /**
   * Is created after the columns' writers, as it extracts only the fields that they read.
   *
   * @param groups the field that takes all groups of the first match
   * @param listsFields whether {@code _fields} is written, for which every field is read
   */
  public Extractor(
      Plan plan,
      FieldRegistry registry,
      FieldTable table,
      SoleMatch match,
      Field groups,
      boolean listsFields) {
    this.registry = registry;
    this.table = table;
    this.match = match;
    ExtractionSpec spec = plan.spec.extraction();
    matchAll = spec.matchAll();
    FieldRef text = plan.inputs.text();
    source = text == null ? null : registry.wanted(text);
    raw = registry.planned(ReservedColumn.RAW.label);
    List<String> byPosition = plan.inputs.byPosition();
    expressions =
        plan.expressions().stream()
            .map(
                each ->
                    new ExpressionRunner(each, byPosition, registry, table, groups, listsFields))
            .toArray(ExpressionRunner[]::new);
    candidates = new Candidates(plan.expressions());
    headers = new HeaderCheck(plan, registry, table);
    noMatch =
        new Fault(
            Reason.NO_MATCH,
            expressions.length == 1
                ? "the expression does not match"
                : "none of the " + expressions.length + " expressions matches");
    noSource =
        new Fault(
            Reason.NO_MATCH,
            "the event has no field " + quote(String.valueOf(spec.source())) + " to read");
  }

  public @Nullable Fault extract(Event event) {
    matched = 0;
    table.clear();
    registry.trim();
    Fields given = event.fields();
    for (int i = 0; i < given.size(); i++) {
      table.add(
          registry.named(given.name(i)), given.bytes(i), given.start(i), given.end(i), Role.VALUE);
    }
    Fields containers = event.containers();
    for (int i = 0; i < containers.size(); i++) {
      Field field = registry.named(containers.name(i));
      table.addContainer(field, containers.bytes(i), containers.start(i), containers.end(i));
    }
    Fault fault = expressions.length == 0 ? headers.check(event.header()) : runExpressions(event);
    if (raw.read && !table.has(raw)) {
      table.add(raw, event.bytes(), event.start(), event.end(), Role.ALIAS);
    }
    return fault;
  }

  private @Nullable Fault runExpressions(Event event) {
    if (source == null) {
      return run(event.bytes(), event.start(), event.end());
    }
    sourceEntry = table.scalar(table.resolve(source), true);
    FieldTable.Entry text = sourceText();
    return text == null ? noSource : run(text.bytes, text.start, text.end);
  }

  private FieldTable.@Nullable Entry sourceText() {
    return sourceEntry == FieldTable.NONE ? null : table.entry(sourceEntry);
  }

  private @Nullable Fault run(byte[] bytes, int start, int end) {
    for (int i = 0; matched == 0 || matchAll; i++) {
      i = candidates.next(i, bytes, start, end);
      if (i == expressions.length) {
        break;
      }
      Outcome outcome = expressions[i].run(bytes, start, end);
      if (outcome == Outcome.LIMIT) {
        matched = 0;
        return new Fault(
            Reason.MATCH_LIMIT,
            "expression " + (i + 1) + " needs too much work or memory on this event");
      }
      if (outcome == Outcome.MATCH && matched == 0) {
        matched = i + 1;
        match.set(i, expressions[i].matcher, bytes);
      }
    }
    return matched == 0 ? noMatch : null;
  }

  /** The text that the expressions read of the event that was extracted last. */
  public @Nullable String subject(Event event) {
    if (source == null) {
      return event.text();
    }
    FieldTable.Entry text = sourceText();
    return text == null ? null : new String(text.bytes, text.start, text.end - text.start, UTF_8);
  }

  /** The first expression that matched the last event, from 1; 0 if none did. */
  public int matched() {
    return matched;
  }

  public long handOvers() {
    long sum = 0;
    for (ExpressionRunner expression : expressions) {
      sum += expression.handOvers();
    }
    return sum;
  }
}
