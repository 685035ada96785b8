package io.github.flinkgrok.parse.extract;

import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.parse.extract.FieldTable.Role;
import io.github.flinkgrok.parse.parsers.FieldParser;
import io.github.flinkgrok.parse.parsers.ParseResult;
import io.github.flinkgrok.parse.parsers.ParserSettings;
import io.github.flinkgrok.parse.plan.StepSpec;
import org.jspecify.annotations.Nullable;

/** Runs a step's parser on a text. */
final class ParserReader implements TextReader {
  private final FieldParser parser;
  private final RunTimeNames names;
  private final FieldTable table;
  private final boolean overwrite;

  ParserReader(ParserSettings settings, StepSpec step, Workspace workspace) {
    parser = settings.newParser();
    names = workspace.registry().namesOf(step);
    table = workspace.table();
    overwrite = step.overwrite();
  }

  @Override
  public @Nullable Fault read(byte[] bytes, int start, int end) {
    ParseResult result = parser.parse(bytes, start, end);
    if (result != ParseResult.HIT) {
      return new Fault(
          result == ParseResult.MISS ? Reason.NO_MATCH : Reason.MALFORMED, parser.problem());
    }
    Fields fields = parser.fields();
    for (int i = 0; i < fields.size(); i++) {
      table.add(field(fields.name(i)), fields.bytes(i), fields.start(i), fields.end(i), Role.VALUE);
    }
    Fields containers = parser.containers();
    for (int i = 0; i < containers.size(); i++) {
      table.addContainer(
          field(containers.name(i)), containers.bytes(i), containers.start(i), containers.end(i));
    }
    return null;
  }

  /** A name that repeats in one text, as the elements of a JSON array do, keeps all its values. */
  private Field field(String name) {
    Field field = names.field(name);
    if (overwrite) {
      table.removeEarlier(field);
    }
    return field;
  }
}
