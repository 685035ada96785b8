package io.github.flinkgrok.convert.cribl;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.breaker.settings.Rule;
import io.github.flinkgrok.convert.ddl.CreateTable;
import io.github.flinkgrok.convert.flow.Flow;
import io.github.flinkgrok.convert.flow.Guard;
import io.github.flinkgrok.convert.script.Locations;
import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.script.SourceTable;
import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.convert.source.Line;
import java.io.File;
import java.util.ArrayList;
import java.util.List;

/** A pipeline as the steps of one table, and a view. */
final class Pipeline {
  private static final int MOST_FUNCTIONS = 1_000;

  private final ConfigNode pipeline;
  private final ConfigNode conf;
  private final Flow flow;
  private final SourceTable table;
  private final Script script;
  private final Extractions extractions;
  private final Reshaping reshaping;
  private final AutoTimestamp timestamps;

  /** The masks that have a translation. */
  private final List<Line> masks = new ArrayList<>();

  /** What an event must satisfy to have passed the final functions so far. */
  private Guard notFinished = Guard.ALWAYS;

  Pipeline(ConfigNode pipeline, Flow flow, SourceTable table, List<Rule> rules, Script script) {
    this.pipeline = pipeline;
    this.flow = flow;
    this.table = table;
    this.script = script;
    conf = pipeline.get("conf").orElse(pipeline);
    extractions = new Extractions(flow, table);
    reshaping = new Reshaping(flow, script);
    timestamps = new AutoTimestamp(flow, table, rules);
  }

  void write() {
    conf.allowOnly(
        "id", "functions", "groups", "description", "output", "streamtags", "asyncFuncTimeout");
    if (conf.list("functions").size() > MOST_FUNCTIONS) {
      throw conf.line()
          .refuse("There are more than " + MOST_FUNCTIONS + " functions", "Divide them");
    }
    conf.filled("description").ifPresent(text -> table.comment(text.text()));
    conf.list("functions").stream().filter(this::isEnabled).forEach(this::add);
    if (flow.hasSkippedParts() && !masks.isEmpty()) {
      script.note(
          masks.get(0),
          "Parts are left out, so text that the pipeline masks may still show, such as in a _raw"
              + " that Cribl rewrites or in a field that it removes. Check the rows.");
    }
    flow.listRepeatedFields();
    String name = script.newName(pipeline.filled("id").map(ConfigNode::text).orElse(defaultName()));
    pipeline.line().check("the pipeline", () -> CreateTable.identifier(name));
    // Cribl sends no internal field on. No mask can be trusted with a reject's broken text.
    flow.write(
        name, field -> field.equals("_unmatched_rows") ? masks.isEmpty() : !field.startsWith("__"));
  }

  /** Cribl keeps a pipeline as conf.yml, in a folder of its name. */
  private String defaultName() {
    File folder = new File(Locations.absolute(pipeline.line().file())).getParentFile();
    return pipeline.key().equals("conf") && folder != null ? folder.getName() : pipeline.key();
  }

  private boolean isEnabled(ConfigNode function) {
    return !function.flag("disabled", false)
        && function
            .filled("groupId")
            .flatMap(key -> conf.get("groups").flatMap(all -> all.get(key.text())))
            .filter(group -> group.flag("disabled", false))
            .isEmpty();
  }

  private void add(ConfigNode function) {
    function.allowOnly("id", "filter", "disabled", "conf", "description", "final", "groupId");
    ConfigNode id = function.require("id");
    ConfigNode settings =
        function.get("conf").orElse(ConfigNode.Entries.of("conf", id.line(), List.of()));
    if (id.text().equals("comment")) {
      settings.filled("comment").ifPresent(text -> comment(text.text()));
      return;
    }
    function.filled("description").ifPresent(text -> comment(id.text() + ": " + text.text()));
    flow.when(
        notFinished,
        () -> {
          Guard filter = filter(function, id.text());
          boolean always = Guard.and(notFinished, filter).equals(Guard.ALWAYS);
          flow.when(filter, () -> translate(id, settings, always));
          // An event that was dropped needs no guard, and a drop that is left out ends nothing.
          if (function.flag("final", false) && !id.text().equals("drop")) {
            notFinished = Guard.and(notFinished, Guard.not(filter));
          }
        });
  }

  private void comment(String text) {
    text.lines().filter(line -> !line.isBlank()).forEach(table::comment);
  }

  private Guard filter(ConfigNode function, String id) {
    ConfigNode filter = function.filled("filter").orElse(null);
    if (filter == null) {
      return Guard.ALWAYS;
    } else if (!Functions.TRANSLATED.contains(id) && !function.flag("final", false)) {
      // The function is left out whatever its filter says.
      return Guard.UNKNOWN;
    }
    return flow.condition(
        filter.line(), "the filter", () -> new Filters(flow).guard(filter.text()));
  }

  private void translate(ConfigNode id, ConfigNode settings, boolean always) {
    boolean translated =
        flow.translate(
                id.line(),
                "the function " + quote(id.text()),
                Functions.maySet(id.text(), settings, flow.mayExist()),
                () -> {
                  apply(id, settings, always);
                  return true;
                })
            .isPresent();
    if (id.text().equals("mask") && translated) {
      masks.add(id.line());
    } else if (id.text().equals("mask")) {
      script.unsupported(
          id.line()
              .refuse(
                  "Without this mask, the rows show the text that it hides",
                  "Mask it in a query on the view"));
    }
  }

  private void apply(ConfigNode id, ConfigNode settings, boolean always) {
    switch (id.text()) {
      case "grok" -> extractions.grok(settings);
      case "regex_extract" -> extractions.regex(settings);
      case "serde" -> extractions.serde(settings);
      case "auto_timestamp" -> timestamps.add(settings, always);
      case "eval" -> reshaping.eval(settings);
      case "rename" -> reshaping.rename(settings);
      case "mask" -> new Mask(flow).translate(settings);
      case "drop" -> flow.drop();
      default -> {
        if (id.text().equals("serialize")) {
          reshaping.serializeIsLeftOut();
        }
        throw id.line()
            .refuse(
                "The function " + quote(id.text()) + " has no translation",
                "Do its work in a query on the view");
      }
    }
  }
}
