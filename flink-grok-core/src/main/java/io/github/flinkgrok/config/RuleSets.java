package io.github.flinkgrok.config;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import io.github.flinkgrok.breaker.rules.RuleChoice;
import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.event.SpecException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.fs.Path;

/** Reads Cribl's rule sets: {@code breakers.yml}, or the JSON export of one or several. */
@Internal
public final class RuleSets {
  private static final int MOST_MEBIBYTES = 2;
  private static final int DEFAULT_RAW_LENGTH = 256;
  private static final int MOST_RAW_LENGTH = 100_000;

  private RuleSets() {}

  /**
   * The enabled rules, in order.
   *
   * @param ids the rule sets to take; empty for all in the file
   * @param maxEventBytes the limit of a rule that sets none
   * @param fields what the conditions see besides {@code _raw} and {@code source}
   */
  static List<RuleChoice> read(
      String path, List<String> ids, int maxEventBytes, Map<String, String> fields) {
    return parse(text(path), ids, maxEventBytes, fields);
  }

  /** Reads the option {@code breaker.rule-fields}: {@code sourcetype=access_combined,index=web}. */
  static Map<String, String> fields(String option) {
    Map<String, String> fields = new LinkedHashMap<>();
    for (String pair : option.split(",", -1)) {
      String[] parts = pair.split("=", 2);
      String name = parts[0].strip();
      if (parts.length < 2 || name.isEmpty() || fields.put(name, parts[1].strip()) != null) {
        throw new IllegalArgumentException("not distinct name=value pairs");
      }
      if (name.equals("_raw") || name.equals("source")) {
        throw new SpecException("The field " + quote(name) + " comes from the stream.");
      }
    }
    return fields;
  }

  /** The enabled rules of all rule sets in a file's text. */
  public static List<RuleChoice> parse(String text) {
    return parse(text, List.of(), CriblRule.DEFAULT_EVENT_BYTES, Map.of());
  }

  private static List<RuleChoice> parse(
      String text, List<String> ids, int maxEventBytes, Map<String, String> fields) {
    Map<String, JsonNode> sets = sets(tree(text));
    List<RuleChoice> choices = new ArrayList<>();
    for (String id : ids.isEmpty() ? List.copyOf(sets.keySet()) : ids) {
      JsonNode set = sets.get(id);
      if (set == null) {
        throw new SpecException(
            "The file has no rule set %s. The nearest is %s."
                .formatted(quote(id), quote(Messages.nearest(id, sets.keySet(), 1).get(0))));
      }
      int rawLength =
          set.hasNonNull("minRawLength") ? set.get("minRawLength").asInt(-1) : DEFAULT_RAW_LENGTH;
      if (!set.path("rules").isArray() || rawLength < 0 || rawLength > MOST_RAW_LENGTH) {
        throw new SpecException(
            "The rule set %s must have a list of 'rules', and a 'minRawLength' of at most %s."
                .formatted(quote(id), MOST_RAW_LENGTH));
      }
      refuseOtherOrder(id, set.path("rules"));
      int number = 0;
      for (JsonNode rule : set.path("rules")) {
        String label = id + ":" + rule.path("name").asText(String.valueOf(++number));
        new CriblRule(label, rule).choice(rawLength, maxEventBytes, fields).ifPresent(choices::add);
      }
    }
    return choices;
  }

  /** Rules are tried in the order of the list, which their {@code index} must not contradict. */
  private static void refuseOtherOrder(String id, JsonNode rules) {
    List<Long> indexes =
        rules
            .valueStream()
            .filter(rule -> rule.hasNonNull("index"))
            .map(rule -> rule.get("index").asLong())
            .toList();
    if (!indexes.equals(indexes.stream().sorted().toList())) {
      throw new SpecException(
          "The rules of " + quote(id) + " are not listed in the order of their 'index'.");
    }
  }

  private static String text(String written) {
    try {
      return TextFile.read(new Path(written), MOST_MEBIBYTES).replace("\uFEFF", "");
    } catch (IOException e) {
      throw new SpecException(
          printable("Cannot read '" + written + "': " + e.getMessage() + "."), e);
    }
  }

  /** Jackson would read a YAML alias as the alias's name, not as its value. */
  private static void refuseAliases(ObjectMapper mapper, String text) throws IOException {
    try (JsonParser parser = mapper.createParser(text)) {
      while (parser instanceof YAMLParser yaml && yaml.nextToken() != null) {
        if (yaml.isCurrentAlias()) {
          throw new SpecException(
              "The YAML alias in line %s is not supported. Write its value out."
                  .formatted(yaml.currentTokenLocation().getLineNr()));
        }
      }
    }
  }

  private static JsonNode tree(String text) {
    // JSON that is indented with tabs is not YAML.
    ObjectMapper mapper = text.matches("(?s)\\s*[\\[{].*") ? new JsonMapper() : new YAMLMapper();
    try {
      refuseAliases(mapper, text);
      return mapper
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .readTree(text);
    } catch (JsonProcessingException e) {
      // The YAML library's message already has the line, with an excerpt and a caret.
      String place =
          mapper instanceof JsonMapper && e.getLocation() != null
              ? " in line " + e.getLocation().getLineNr()
              : "";
      String cause = printable(e.getOriginalMessage().replaceAll("[\\s^]*\n[\\s^]*", " ").strip());
      throw new SpecException("The file is not valid YAML or JSON" + place + ": " + cause, e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Map<String, JsonNode> sets(JsonNode root) {
    Map<String, JsonNode> sets = new LinkedHashMap<>();
    JsonNode list = root.path("items").isArray() ? root.path("items") : root;
    if (root.path("rules").isArray() || list.isArray()) {
      for (JsonNode set : list.isArray() ? list : List.of(root)) {
        String id = set.path("id").asText("rules");
        if (sets.put(id, set) != null) {
          throw new SpecException("The file has two rule sets with the id " + quote(id) + ".");
        }
      }
    } else {
      root.properties().forEach(entry -> sets.put(entry.getKey(), entry.getValue()));
    }
    if (sets.isEmpty()) {
      throw new SpecException("The file holds no rule set.");
    }
    return sets;
  }
}
