package io.github.flinkgrok.convert.cribl;

import static io.github.flinkgrok.convert.cribl.Functions.fieldName;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.flow.Flow;
import io.github.flinkgrok.convert.flow.Kind;
import io.github.flinkgrok.convert.flow.Term;
import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.script.SourceTable;
import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.Globs;
import java.util.List;
import java.util.Map;

/** The functions that set, rename and remove fields. They become the view's SELECT. */
final class Reshaping {
  private final Flow flow;
  private final Script script;
  private boolean serializeIsLeftOut;

  Reshaping(Flow flow, Script script) {
    this.flow = flow;
    this.script = script;
  }

  /** Says that the fields were not packed into another, so that removing them would lose them. */
  void serializeIsLeftOut() {
    serializeIsLeftOut = true;
  }

  void eval(ConfigNode conf) {
    conf.allowOnly("add", "keep", "remove");
    for (ConfigNode item : conf.list("add")) {
      if (!item.flag("disabled", false)) {
        String name = Functions.text(item, "name", "");
        flow.attempt(
            item.line(),
            "the value of " + quote(name),
            field -> name.isEmpty() || field.equals(name) || field.startsWith(name + "."),
            () -> set(fieldName(item.require("name")), item.require("value").text()));
      }
    }
    List<String> remove = Functions.texts(conf, "remove");
    if (!remove.isEmpty()) {
      flow.attempt(
          conf.require("remove").line(),
          "the removal",
          name -> false,
          () -> remove(conf.require("remove").line(), Functions.removals(conf, remove)));
    }
  }

  private void set(String name, String js) {
    if (name.isEmpty() || (SourceTable.isReserved(name) && !name.matches("_raw|_time"))) {
      throw new SpecException("That name is empty or reserved. Give the field another.");
    }
    Term value = new EvalValues(flow).read(js);
    if (name.equals("_time") && value.kind() != Kind.TIME) {
      value = flow.time(value, List.of("epoch-seconds"), Map.of());
    }
    flow.set(name, value);
  }

  private void remove(Line line, List<String> globs) {
    if (serializeIsLeftOut && globs.stream().anyMatch(glob -> glob.matches("(?s)(?!!).*\\*.*"))) {
      throw new SpecException(
          "It would lose the fields that 'serialize' packs, which has no translation. They stay columns.");
    }
    flow.removeOthers(
        globs,
        () ->
            script.unsupported(
                line.refuse(
                    "This wildcard cannot be applied to _fields, as it holds for only some events or parsers",
                    "Leave those keys out in a query on the view")));
    Globs matcher = new Globs(globs);
    // A wildcard removes no internal field.
    flow.remove(name -> matcher.match(name) && (!name.startsWith("__") || globs.contains(name)));
  }

  void rename(ConfigNode conf) {
    conf.allowOnly("rename", "baseFields", "renameExpr", "wildcardDepth");
    if (!conf.list("baseFields").isEmpty() || conf.filled("renameExpr").isPresent()) {
      throw new SpecException("baseFields and renameExpr have no translation. List the names.");
    }
    for (ConfigNode pair : conf.list("rename")) {
      if (!pair.flag("disabled", false)) {
        String to = fieldName(pair.require("newName"));
        if (SourceTable.isReserved(to) && !to.equals("_raw")) {
          throw pair.line().refuse(quote(to) + " is reserved", "Give the field another name");
        }
        flow.rename(fieldName(pair.require("currentName")), to);
      }
    }
  }
}
