package io.github.flinkgrok.convert.cribl;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.breaker.settings.Rule;
import io.github.flinkgrok.convert.flow.Flow;
import io.github.flinkgrok.convert.flow.Kind;
import io.github.flinkgrok.convert.flow.TableStep;
import io.github.flinkgrok.convert.flow.Term;
import io.github.flinkgrok.convert.script.Locations;
import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.script.SourceTable;
import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.convert.source.Line;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes a table of the events that the rule sets cut, with a view for a pipeline. */
public final class Cribl {
  private static final String FALLBACK_BREAKER = "[\\n\\r]+(?!\\s)";
  private static final String FALLBACK_EVENT_BYTES = "51200";

  private Cribl() {}

  public static boolean recognises(ConfigNode root) {
    return members(root).stream().anyMatch(each -> isRuleSet(each) || isPipeline(each));
  }

  /** A file holds one rule set or pipeline, a list of them, or a map of them by id. */
  static List<ConfigNode> members(ConfigNode root) {
    ConfigNode all = root.get("items").orElse(root);
    if (isRuleSet(all) || isPipeline(all) || all instanceof ConfigNode.Scalar) {
      return List.of(all);
    }
    return all instanceof ConfigNode.Items ? all.items() : List.copyOf(all.entries().values());
  }

  private static boolean isRuleSet(ConfigNode node) {
    return node.get("rules").isPresent();
  }

  private static boolean isPipeline(ConfigNode node) {
    return node.get("conf").orElse(node).get("functions").isPresent();
  }

  public static void convert(
      List<ConfigNode> files, Locations locations, Map<String, String> given, Script script) {
    ConfigNode ruleSets = null;
    List<ConfigNode> pipelines = new ArrayList<>();
    for (ConfigNode file : files) {
      if (members(file).stream().allMatch(Cribl::isPipeline)) {
        pipelines.addAll(members(file));
      } else if (ruleSets == null && members(file).stream().noneMatch(Cribl::isPipeline)) {
        ruleSets = file;
      } else {
        throw file.line()
            .refuse(
                "Rule sets must all be in one file, with no pipeline in it",
                "Put them in one breakers.yml, in the order in which the Source tries them");
      }
    }
    Line line = (ruleSets != null ? ruleSets : files.get(0)).line();
    String logs = locations.logsOr(Optional.empty(), line);
    List<Rule> rules = ruleSets == null ? List.of() : RuleFile.rules(ruleSets, given, script);
    for (int i = 0; i < Math.max(1, pipelines.size()); i++) {
      SourceTable table = new SourceTable(script.newName("events"), logs);
      if (ruleSets == null) {
        breakAsFallback(table, line);
      } else {
        table.option(line, "the rule set", "breaker.rules-path", Locations.absolute(line.file()));
        RuleFile.ruleFields(given)
            .ifPresent(fields -> table.option(line, "--field", "breaker.rule-fields", fields));
      }
      if (locations.patterns() != null) {
        table.sharedOption(line, "patterns-path", Locations.absolute(locations.patterns()));
      }
      Flow flow = start(table, line, rules, !pipelines.isEmpty(), script);
      flow.set(
          "cribl_breaker",
          ruleSets == null ? Term.text("fallback") : new Term.Reserved("_breaker", Kind.TEXT));
      given.forEach((name, value) -> flow.setDefault(name, Term.text(value)));
      if (pipelines.isEmpty()) {
        flow.write(null, name -> true);
      } else {
        new Pipeline(pipelines.get(i), flow, table, rules, script).write();
      }
    }
  }

  private static void breakAsFallback(SourceTable table, Line line) {
    table.comment("No rule set was given, so events break as in Cribl's fallback.");
    table.option(line, "the fallback", "breaker", "regex");
    table.option(line, "the fallback", "breaker.regex", FALLBACK_BREAKER);
    table.option(line, "the fallback", "max-event-bytes", FALLBACK_EVENT_BYTES);
  }

  /** The fields that an event has when it enters a pipeline. */
  private static Flow start(
      SourceTable table, Line line, List<Rule> rules, boolean hasPipeline, Script script) {
    List<String> added =
        rules.stream()
            .flatMap(rule -> rule.addedFields().stream())
            .map(Rule.AddedField::name)
            .distinct()
            .toList();
    for (String name : added) {
      if (SourceTable.isReserved(name)) {
        throw line.refuse(
            "A rule adds the field " + quote(name) + ", which is reserved", "Rename it");
      }
    }
    TableStep input = new TableStep(line).captures(added);
    boolean open = rules.stream().anyMatch(Rule::givesFields);
    if (open) {
      input.takesNames(Functions::canBeKey);
    }
    Flow flow = new Flow(table, input, script, List.of("_raw", "_time", "cribl_breaker", "source"));
    flow.set("_raw", flow.raw());
    flow.set("_time", new Term.Reserved("_time", Kind.TIME));
    // The path's column leaves its name to a field that may have it.
    boolean nameIsFree = !open && !hasPipeline && !added.contains("source");
    flow.setDefault("source", new Term.FilePath(nameIsFree ? "source" : "_source"));
    return flow;
  }
}
