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
    names = new RunTimeNames(workspace, step);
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
      Field field = field(fields.name(i));
      if (field != null) {
        table.add(field, fields.bytes(i), fields.start(i), fields.end(i), Role.VALUE);
      }
    }
    Fields containers = parser.containers();
    for (int i = 0; i < containers.size(); i++) {
      Field field = field(containers.name(i));
      if (field != null) {
        table.addContainer(field, containers.bytes(i), containers.start(i), containers.end(i));
      }
    }
    return null;
  }

  /** A name that repeats in one text, as the elements of a JSON array do, keeps all its values. */
  private @Nullable Field field(String name) {
    Field field = names.field(name);
    if (overwrite && field != null) {
      table.removeEarlier(field);
    }
    return field;
  }
}
