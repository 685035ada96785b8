package io.github.flinkgrok.convert.cribl;

import static io.github.flinkgrok.event.Messages.quote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.flinkgrok.breaker.rules.RuleChoice;
import io.github.flinkgrok.breaker.settings.Rule;
import io.github.flinkgrok.config.RuleSets;
import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.convert.source.SourceFile;
import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Reads a file of rule sets as the table will, but rule by rule, so that each fault has a line. */
final class RuleFile {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private RuleFile() {}

  /**
   * The enabled rules.
   *
   * @param given the fields that the user gives
   */
  static List<Rule> rules(ConfigNode file, Map<String, String> given, Script script) {
    List<SpecException> faults = new ArrayList<>();
    for (ConfigNode set : Cribl.members(file)) {
      String id = Functions.text(set, "id", set.key().equals(file.key()) ? "rules" : set.key());
      for (ConfigNode rule : set.list("rules")) {
        try {
          read(id, json(rule)).forEach(choice -> noteUnsetFields(choice, rule, given, script));
        } catch (SpecException e) {
          faults.add(faultySetting(id, rule).line().blame("the rule set", e));
        }
      }
    }
    if (!faults.isEmpty()) {
      // The table reads the file itself, so no rule can be left out of it.
      faults.forEach(script::refuse);
      throw faults.get(0);
    }
    String text = SourceFile.read(file.line().file()).text();
    return file.line().check("the rule set", () -> RuleSets.parse(text)).stream()
        .map(RuleChoice::rule)
        .toList();
  }

  /** The given fields, as {@code breaker.rule-fields}. */
  static Optional<String> ruleFields(Map<String, String> given) {
    return Optional.of(
            given.entrySet().stream()
                .map(field -> field.getKey() + "=" + field.getValue())
                .collect(Collectors.joining(",")))
        .filter(fields -> !fields.isEmpty());
  }

  private static void noteUnsetFields(
      RuleChoice choice, ConfigNode rule, Map<String, String> given, Script script) {
    for (String field : choice.condition().fields()) {
      if (!field.matches("_raw|source") && !given.containsKey(field)) {
        script.note(
            rule.line(),
            "The rule %s tests %s, which is not set. If Cribl's Source sets it, convert with --field %s=VALUE."
                .formatted(quote(choice.rule().label()), quote(field), field));
      }
    }
  }

  /** The last setting without which the rule is valid, or else the rule. */
  private static ConfigNode faultySetting(String id, ConfigNode rule) {
    ConfigNode faulty = rule;
    if (json(rule) instanceof ObjectNode whole) {
      for (ConfigNode setting : rule.entries().values()) {
        if (isValid(id, whole.deepCopy().without(setting.key()))) {
          faulty = setting;
        }
      }
    }
    return faulty;
  }

  private static boolean isValid(String id, JsonNode rule) {
    try {
      var unused = read(id, rule);
      return true;
    } catch (SpecException e) {
      return false;
    }
  }

  private static List<RuleChoice> read(String id, JsonNode rule) {
    ObjectNode set = JSON.objectNode().put("id", id);
    set.putArray("rules").add(rule);
    return RuleSets.parse(set.toString());
  }

  private static JsonNode json(ConfigNode node) {
    if (node instanceof ConfigNode.Items) {
      ArrayNode array = JSON.arrayNode();
      node.items().forEach(item -> array.add(json(item)));
      return array;
    } else if (node instanceof ConfigNode.Entries) {
      ObjectNode object = JSON.objectNode();
      node.entries().forEach((key, value) -> object.set(key, json(value)));
      return object;
    }
    return JSON.textNode(node.text());
  }
}
