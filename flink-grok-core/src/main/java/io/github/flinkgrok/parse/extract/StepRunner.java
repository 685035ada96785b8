package io.github.flinkgrok.parse.extract;

import static io.github.flinkgrok.event.Messages.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.breaker.rules.Condition;
import io.github.flinkgrok.breaker.rules.ConditionMatcher;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.parse.convert.ByteText;
import io.github.flinkgrok.parse.extract.FieldTable.Role;
import io.github.flinkgrok.parse.parsers.ParserSettings;
import io.github.flinkgrok.parse.plan.FieldRef;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.parse.plan.StepFields;
import io.github.flinkgrok.parse.plan.StepInputs;
import io.github.flinkgrok.parse.plan.StepSpec;
import io.github.flinkgrok.regex.Outcome;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** Runs one step on each event, and tells what became of the last one. */
@Internal
@SuppressWarnings("EnumOrdinal") // See the field result.
public final class StepRunner {
  /** What a step did with an event. */
  public enum Result {
    /** An earlier stage rejected the event. */
    NOT_REACHED,
    /** Its condition was false, or its source NULL. */
    SKIPPED,
    HIT,
    MISS
  }

  private static final Result[] RESULTS = Result.values();
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);

  private final StepSpec spec;
  private final FieldTable table;
  private final @Nullable ConditionMatcher condition;
  private final NamedInputs conditionInputs;
  private final @Nullable FieldEdits edits;
  private final @Nullable Field source;
  private final @Nullable ByteText nullIf;
  private final @Nullable Field outcome;
  private final @Nullable TextReader reader;

  /** Starts the detail of its rejects. */
  private final String label;

  /** The ordinal of a {@link Result}: an int, which avoids the GC write barrier. */
  private int result;

  /** The source's entry in the table, which {@code overwrite} may have replaced since. */
  private int sourceEntry;

  /** Is created after every later step, as it extracts only the fields that something reads. */
  StepRunner(Plan plan, int index, Workspace workspace) {
    StepFields step = plan.steps().get(index);
    StepInputs inputs = plan.inputs.steps().get(index);
    spec = step.spec();
    table = workspace.table();
    Condition when = spec.when();
    condition = when == null ? null : new ConditionMatcher(when);
    conditionInputs = new NamedInputs(when == null ? List.of() : when.fields(), inputs, workspace);
    edits =
        spec.set().isEmpty() && spec.remove().isEmpty()
            ? null
            : new FieldEdits(spec, inputs, workspace);
    FieldRef text = inputs.source();
    source = text == null ? null : workspace.read(text);
    boolean isFirst = spec.number() == 1;
    nullIf = isFirst ? null : ByteText.ofNullable(plan.spec.nullIf());
    String outcomeName = spec.outcome();
    outcome = outcomeName == null ? null : workspace.registry().planned(outcomeName);
    ParserSettings parser = spec.parser();
    if (parser != null) {
      reader = new ParserReader(parser, spec, workspace);
    } else {
      List<String> byPosition = isFirst ? plan.inputs.byPosition() : List.of();
      reader = spec.readsText() ? new ExpressionListReader(step, byPosition, workspace) : null;
    }
    label =
        isFirst && parser == null && plan.steps().size() == 1 ? "" : "step " + spec.number() + ": ";
  }

  /** Returns null, or why the event is a reject. */
  @Nullable Fault run(Event event) {
    result = Result.SKIPPED.ordinal();
    sourceEntry = FieldTable.NONE;
    if (condition != null) {
      Outcome holds = test(condition, event);
      if (holds != Outcome.MATCH) {
        return holds == Outcome.LIMIT
            ? miss(
                new Fault(
                    Reason.MATCH_LIMIT,
                    "the condition needs too much work or memory on this event"))
            : null;
      }
    }
    Fault fault = edits == null ? null : edits.apply(event);
    if (fault == null && reader != null) {
      table.nextStage();
      if (source == null) {
        fault = reader.read(event.bytes(), event.start(), event.end());
      } else if (findSource(source)) {
        FieldTable.Entry text = table.entry(sourceEntry);
        fault = reader.read(text.bytes, text.start, endOfText(text));
      } else if (spec.number() == 1) {
        fault =
            new Fault(
                Reason.NO_MATCH,
                "the event has no field " + quote(String.valueOf(spec.source())) + " to read");
      } else {
        return null;
      }
    }
    if (outcome != null) {
      byte[] value = fault == null ? TRUE : FALSE;
      table.nextStage();
      table.set(outcome, value, 0, value.length, Role.VALUE, spec.overwrite());
    }
    result = Result.HIT.ordinal();
    return fault == null ? null : miss(fault);
  }

  private @Nullable Fault miss(Fault fault) {
    result = Result.MISS.ordinal();
    // A limit leaves open whether the text would have matched.
    boolean isMiss = fault.reason() == Reason.NO_MATCH || fault.reason() == Reason.MALFORMED;
    if (isMiss && spec.continuesOnMiss()) {
      return null;
    }
    return label.isEmpty() ? fault : new Fault(fault.reason(), label + fault.detail());
  }

  private Outcome test(ConditionMatcher matcher, Event event) {
    for (int i = 0; i < conditionInputs.size(); i++) {
      if (conditionInputs.find(i, event)) {
        matcher.set(i, conditionInputs.bytes, conditionInputs.start, conditionInputs.end);
      } else {
        matcher.unset(i);
      }
    }
    return matcher.test();
  }

  private boolean findSource(Field field) {
    sourceEntry = table.scalar(table.resolve(field), true);
    return sourceEntry != FieldTable.NONE && !table.entry(sourceEntry).isNull(nullIf);
  }

  /** Without the line ends that Docker and shippers leave on a line. */
  private static int endOfText(FieldTable.Entry text) {
    int end = text.end;
    while (end > text.start && (text.bytes[end - 1] == '\n' || text.bytes[end - 1] == '\r')) {
      end--;
    }
    return end;
  }

  void markNotReached() {
    result = Result.NOT_REACHED.ordinal();
  }

  public StepSpec spec() {
    return spec;
  }

  public Result result() {
    return RESULTS[result];
  }

  /** The first expression that matched the last event, from 1; 0 if none did. */
  public int matchedExpression() {
    return reader != null && result == Result.HIT.ordinal() ? reader.matched() : 0;
  }

  /** The text that it read of the last event, which is this one; null if it read none. */
  public @Nullable String subject(Event event) {
    if (reader == null || result() == Result.NOT_REACHED || result() == Result.SKIPPED) {
      return null;
    }
    if (source == null) {
      return event.text();
    }
    if (sourceEntry == FieldTable.NONE) {
      return null;
    }
    FieldTable.Entry text = table.entry(sourceEntry);
    return new String(text.bytes, text.start, endOfText(text) - text.start, UTF_8);
  }

  long handOvers() {
    return reader == null ? 0 : reader.handOvers();
  }
}
