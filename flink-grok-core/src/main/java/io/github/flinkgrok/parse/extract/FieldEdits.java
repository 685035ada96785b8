package io.github.flinkgrok.parse.extract;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.decode.Bytes;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.parse.extract.FieldTable.Role;
import io.github.flinkgrok.parse.plan.FieldTemplate;
import io.github.flinkgrok.parse.plan.StepInputs;
import io.github.flinkgrok.parse.plan.StepSpec;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Carries out a step's {@code set} and {@code remove}. */
final class FieldEdits {
  /** Templates can double a value in every step, so their results need a limit of their own. */
  private static final int MAX_BYTES = 16 << 20;

  private static final Fault TOO_LONG =
      new Fault(
          Reason.TOO_LONG,
          "the values that 'set' makes of this event exceed " + (MAX_BYTES >> 20) + " MiB");

  private static final class Assignment {
    final Field field;
    final byte[][] literals;
    final NamedInputs inputs;

    // Its value in the buffer. The start is negative if it has none.
    int start;
    int end;

    Assignment(Field field, FieldTemplate template, NamedInputs inputs) {
      this.field = field;
      this.inputs = inputs;
      literals =
          template.literals().stream().map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
    }
  }

  private final FieldTable table;
  private final Assignment[] assignments;
  private final Field[] removed;
  private final boolean overwrite;

  FieldEdits(StepSpec step, StepInputs inputs, Workspace workspace) {
    table = workspace.table();
    overwrite = step.overwrite();
    assignments =
        step.set().entrySet().stream()
            .map(
                each ->
                    new Assignment(
                        workspace.registry().planned(each.getKey()),
                        each.getValue(),
                        new NamedInputs(each.getValue().fields(), inputs, workspace)))
            .toArray(Assignment[]::new);
    removed =
        step.remove().stream()
            .map(name -> workspace.read(Objects.requireNonNull(inputs.named().get(name))))
            .toArray(Field[]::new);
  }

  /** Returns null, or why the event is a reject. */
  @Nullable Fault apply(Event event) {
    Bytes buffer = table.madeText();
    // All values are made before any is set, so the order of the options does not matter.
    for (Assignment each : assignments) {
      each.start = buffer.length();
      for (int i = 0; i < each.literals.length && each.start >= 0; i++) {
        buffer.add(each.literals[i], 0, each.literals[i].length);
        if (i == each.inputs.size()) {
          each.end = buffer.length();
        } else if (!each.inputs.find(i, event)) {
          each.start = -1;
        } else if (each.inputs.end - each.inputs.start > MAX_BYTES - buffer.length()) {
          return TOO_LONG;
        } else {
          buffer.add(each.inputs.bytes, each.inputs.start, each.inputs.end);
        }
      }
    }
    table.nextStage();
    for (Assignment each : assignments) {
      if (each.start >= 0) {
        table.set(each.field, buffer.array(), each.start, each.end, Role.VALUE, overwrite);
      }
    }
    for (Field field : removed) {
      table.removeWithParts(table.resolve(field));
    }
    return null;
  }
}
