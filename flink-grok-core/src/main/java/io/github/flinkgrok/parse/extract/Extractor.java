package io.github.flinkgrok.parse.extract;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.parse.extract.FieldTable.Role;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.parse.plan.ReservedColumn;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Fills the field table from an event, stage by stage: its envelope, its breaker, and the steps.
 */
@Internal
public final class Extractor {
  private final FieldRegistry registry;
  private final FieldTable table;
  private final Field raw;
  private final StepRunner[] steps;

  /** Null where a step decides whether an event fits. */
  private final @Nullable HeaderCheck headers;

  private final boolean envelopeIsRuntime;

  /** Those of the runtime's fields that something reads. */
  private final List<String> runtimeFields;

  private @Nullable StepRunner rejecting;

  /** Is created after the columns' writers, as it extracts only the fields that they read. */
  public Extractor(Plan plan, Workspace workspace) {
    registry = workspace.registry();
    table = workspace.table();
    raw = registry.planned(ReservedColumn.RAW.label);
    steps = new StepRunner[plan.steps().size()];
    for (int i = steps.length - 1; i >= 0; i--) {
      steps[i] = new StepRunner(plan, i, workspace);
    }
    boolean stepDecides =
        steps.length > 0 && steps[0].spec().number() == 1 && steps[0].spec().readsText();
    headers = stepDecides ? null : new HeaderCheck(plan, registry, table);
    envelopeIsRuntime = !plan.spec.runtimeFields().isEmpty();
    runtimeFields = plan.inputs.fromRuntime().stream().filter(plan::reads).toList();
  }

  /** Returns null, or why the event is a reject. */
  public @Nullable Fault extract(Event event) {
    load(event);
    Fault fault = headers == null ? null : headers.check(event.header());
    for (StepRunner step : steps) {
      if (fault != null) {
        step.markNotReached();
      } else {
        fault = step.run(event);
        if (fault != null) {
          rejecting = step;
        }
      }
    }
    if (raw.read && !table.has(raw)) {
      table.add(raw, event.bytes(), event.start(), event.end(), Role.ALIAS);
    }
    return fault;
  }

  /** Starts an event with the fields that it comes with, and runs no step. */
  public void load(Event event) {
    if (rejecting != null) {
      rejecting = null;
    }
    table.clear();
    registry.trim();
    if (!envelopeIsRuntime) {
      addStage(event.envelopeFields(), event.envelopeContainers());
    } else if (!runtimeFields.isEmpty()) {
      addFallbacks(event.envelopeFields());
    }
    addStage(event.fields(), event.containers());
  }

  private void addFallbacks(Fields fields) {
    for (int i = 0; i < fields.size(); i++) {
      if (runtimeFields.contains(fields.name(i))) {
        table.add(
            registry.named(fields.name(i), table.size()),
            fields.bytes(i),
            fields.start(i),
            fields.end(i),
            Role.ALIAS);
      }
    }
  }

  private void addStage(Fields fields, Fields containers) {
    table.nextStage();
    for (int i = 0; i < fields.size(); i++) {
      table.add(
          registry.named(fields.name(i), table.size()),
          fields.bytes(i),
          fields.start(i),
          fields.end(i),
          Role.VALUE);
    }
    for (int i = 0; i < containers.size(); i++) {
      table.addContainer(
          registry.named(containers.name(i), table.size()),
          containers.bytes(i),
          containers.start(i),
          containers.end(i));
    }
  }

  public List<StepRunner> steps() {
    return List.of(steps);
  }

  /** The step that rejected the last event, if one did. */
  public @Nullable StepRunner rejectingStep() {
    return rejecting;
  }

  public long handOvers() {
    return Arrays.stream(steps).mapToLong(StepRunner::handOvers).sum();
  }
}
