package io.github.flinkgrok.convert.cribl;

import static io.github.flinkgrok.convert.ddl.CreateTable.identifier;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.breaker.rules.RuleChoice;
import io.github.flinkgrok.breaker.settings.Rule;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.convert.script.Locations;
import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.script.SourceTable;
import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a table of the events that the rule sets cut, and a view for each pipeline. */
public final class Cribl {
  private static final String FALLBACK_BREAKER = "[\\n\\r]+(?!\\s)";
  private static final String FALLBACK_EVENT_BYTES = "51200";

  private Cribl() {}

  public static boolean recognises(ConfigNode root) {
    return members(root).stream().anyMatch(each -> isRuleSet(each) || isPipeline(each));
  }

  /** A file holds one rule set or pipeline, a list of them, or a map of them by id. */
  private static List<ConfigNode> members(ConfigNode root) {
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

  public static void convert(List<ConfigNode> files, Locations locations, Script script) {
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
    script.set("table.local-time-zone", "UTC");
    String name = script.newName("events");
    SourceTable table = new SourceTable(name, locations.logsOr(Optional.empty(), line));
    EventFields fields = addColumns(table, line, ruleSets);
    script.add(table.sql());
    List<String> results = new ArrayList<>();
    for (ConfigNode pipeline : pipelines) {
      results.add(new Pipeline(pipeline, fields.copy(), locations, script).write(name));
    }
    for (String result : results.isEmpty() ? List.of(name) : results) {
      script.add("SELECT * FROM " + identifier(result) + ";\n");
    }
  }

  private static EventFields addColumns(
      SourceTable table, Line line, @Nullable ConfigNode ruleSets) {
    EventFields fields = new EventFields();
    Consumer<String> addText =
        name -> {
          table.column(line, name, "STRING", Map.of());
          fields.set(name, "e." + identifier(name), false, true);
        };
    List<Rule> rules = List.of();
    if (ruleSets == null) {
      table.comment("No rule set was given, so events break as in Cribl's fallback.");
      table.option(line, "the fallback", "breaker", "regex");
      table.option(line, "the fallback", "breaker.regex", FALLBACK_BREAKER);
      table.option(line, "the fallback", "max-event-bytes", FALLBACK_EVENT_BYTES);
    } else {
      String path = Locations.absolute(line.file());
      rules = rules(ruleSets, path);
      table.option(line, "the rule set", "breaker.rules-path", path);
    }
    addText.accept("_raw");
    table.column(line, "_time", "TIMESTAMP_LTZ(3)", Map.of());
    fields.setOpaque("_time", "e.`_time`");
    if (ruleSets != null) {
      table.column(line, "_breaker", "STRING", Map.of());
    }
    fields.set("cribl_breaker", ruleSets == null ? "'fallback'" : "e.`_breaker`", false, true);
    List<String> added =
        rules.stream()
            .flatMap(rule -> rule.addedFields().stream())
            .map(Rule.AddedField::name)
            .distinct()
            .toList();
    boolean open = rules.stream().anyMatch(rule -> rule.cut().givesFields());
    String file = added.contains("source") || open ? "_source" : "source";
    table.otherColumn(file, "STRING METADATA FROM 'file.path'");
    fields.set("source", "e." + identifier(file), false, true);
    for (String name : added) {
      if (SourceTable.isReserved(name)) {
        throw line.refuse(
            "A rule adds the field " + quote(name) + ", which is reserved", "Rename it");
      }
      addText.accept(name);
    }
    if (open) {
      table.column(line, "_fields", "MAP<STRING, STRING>", Map.of());
      fields.setByEvent(
          "e.`_fields`",
          false,
          name ->
              !SourceTable.isReserved(name)
                  && !name.matches("__.*|cribl_breaker")
                  && !added.contains(name));
    }
    table.column(line, "_unmatched_rows", "STRING", Map.of());
    table.column(line, "_error", "STRING", Map.of());
    return fields;
  }

  /** The enabled rules, as the table will read them. */
  private static List<Rule> rules(ConfigNode file, String path) {
    try {
      return ResolvedSpec.fromOptions(Map.of("grok.breaker.rules-path", path), BreakerType.LINE)
          .breaker()
          .choices()
          .stream()
          .map(RuleChoice::rule)
          .toList();
    } catch (SpecException e) {
      String message = String.valueOf(e.getMessage()).replaceFirst("^Option '[^']*': ", "");
      throw culprit(file, message).line().blame("the rule set", new SpecException(message));
    }
  }

  /** The rule that a message names, or its setting whose value the message quotes. */
  private static ConfigNode culprit(ConfigNode file, String message) {
    for (ConfigNode set : members(file)) {
      String id =
          set.get("id")
              .map(ConfigNode::text)
              .orElse(set.key().equals(file.key()) ? "rules" : set.key());
      int number = 0;
      for (ConfigNode rule : set.list("rules")) {
        String label =
            id + ":" + rule.get("name").map(ConfigNode::text).orElse(String.valueOf(++number));
        if (message.startsWith("Rule " + quote(label))) {
          return scalars(rule)
              .filter(value -> message.contains(quote(value.text())))
              .max(Comparator.comparing(value -> value.text().length()))
              .orElse(rule);
        }
      }
    }
    return file;
  }

  private static Stream<ConfigNode> scalars(ConfigNode node) {
    if (node instanceof ConfigNode.Scalar) {
      return Stream.of(node);
    }
    Collection<ConfigNode> children =
        node instanceof ConfigNode.Items ? node.items() : node.entries().values();
    return children.stream().flatMap(Cribl::scalars);
  }
}
