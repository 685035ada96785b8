package io.github.flinkgrok.parse.extract;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.parse.plan.ReservedColumn;
import io.github.flinkgrok.parse.plan.StepInputs;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values of the fields that a step's condition or {@code set} names. */
final class NamedInputs {
  private final FieldTable table;

  /** Null stands for {@code _raw}, the event's text. */
  private final @Nullable Field[] fields;

  // The value that was found last.
  byte[] bytes = {};
  int start;
  int end;

  NamedInputs(List<String> names, StepInputs inputs, Workspace workspace) {
    table = workspace.table();
    fields = new Field[names.size()];
    for (int i = 0; i < fields.length; i++) {
      String name = names.get(i);
      fields[i] =
          name.equals(ReservedColumn.RAW.label)
              ? null
              : workspace.read(Objects.requireNonNull(inputs.named().get(name)));
    }
  }

  int size() {
    return fields.length;
  }

  /** Moves to the value of one of the names. Returns false if that field is not set. */
  boolean find(int index, Event event) {
    Field field = fields[index];
    if (field == null) {
      return moveTo(event.bytes(), event.start(), event.end());
    }
    int at = table.scalar(table.resolve(field), true);
    return at != FieldTable.NONE
        && moveTo(table.entry(at).bytes, table.entry(at).start, table.entry(at).end);
  }

  private boolean moveTo(byte[] text, int from, int to) {
    if (bytes != text) {
      bytes = text;
    }
    start = from;
    end = to;
    return true;
  }
}
