package io.github.flinkgrok.config;

import static io.github.flinkgrok.event.Messages.quote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.breaker.rules.RuleChoice;
import io.github.flinkgrok.breaker.settings.Rule;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.event.Timing;
import io.github.flinkgrok.grok.PatternLibrary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Reads one of Cribl's rules, by turning its keys into the options that say the same. Keys of other
 * types, which Cribl's editor leaves behind, are passed over.
 */
final class CriblRule {
  static final int DEFAULT_EVENT_BYTES = 51_200;

  private static final String DEFAULT_REGEX = "[\\n\\r]+(?!\\s)";
  private static final Map<String, BreakerType> TYPES =
      new TreeMap<>(
          Map.of(
              "regex", BreakerType.REGEX,
              "timestamp", BreakerType.TIMESTAMP,
              "json", BreakerType.JSON,
              "json_array", BreakerType.JSON_ARRAY,
              "csv", BreakerType.CSV,
              "header", BreakerType.HEADER,
              "azure_vnet_flow", BreakerType.AZURE_VNET_FLOW,
              "azure_flowlogs", BreakerType.AZURE_VNET_FLOW));

  private final String label;
  private final JsonNode rule;
  private final Map<String, String> settings = new HashMap<>();

  CriblRule(String label, JsonNode rule) {
    this.label = label;
    this.rule = rule;
  }

  /** The rule for streams that no other takes. It has each of a rule's defaults. */
  static Rule fallback(int maxEventBytes) {
    return new CriblRule("fallback", JsonNodeFactory.instance.objectNode()).rule(maxEventBytes);
  }

  RuleChoice choice(int minRawLength, int maxEventBytes, Map<String, String> fields) {
    try {
      if (!rule.isObject()) {
        throw new SpecException("It must be a map of settings.");
      }
      return new RuleChoice(
          JsExpression.filter(text(rule, "condition").orElse("true")),
          minRawLength,
          rule(maxEventBytes),
          fields);
    } catch (SpecException e) {
      throw new SpecException("Rule " + quote(label) + ": " + e.getMessage(), e);
    }
  }

  private Rule rule(int maxEventBytes) {
    String typeName = text(rule, "type").orElse("regex");
    BreakerType type = TYPES.get(typeName);
    if (type == null) {
      throw new SpecException(
          "The type %s is not supported. The types are %s."
              .formatted(quote(typeName), String.join(", ", TYPES.keySet())));
    }
    boolean current = readTime();
    Map<String, String> time = new HashMap<>(settings);
    readSettings(type);
    copy("maxEventBytes", "max-event-bytes");
    Options options = new Options(Map.of()).orElse(settings);
    CutOptions cut = new CutOptions(options, type, PatternLibrary.EMPTY);
    if (!cut.timing().equals(Timing.UNSET)) {
      // The anchor is for the event's text, not for the field's.
      time.remove("time.anchor");
      time.putAll(cut.timing().options());
    }
    Timing timing = new Timing(time, current && cut.timing().equals(Timing.UNSET));
    // Read now, so that a mistake is reported with the rule's name.
    TimeOptions.read(new Options(Map.of()), List.of(timing));
    return new Rule(
        label,
        cut.cut(),
        BreakerOptions.maxEventBytes(options).orElse(maxEventBytes),
        addedFields(),
        timing);
  }

  /** Returns whether events take the current time. */
  private boolean readTime() {
    JsonNode timestamp = rule.path("timestamp");
    if (rule.hasNonNull("timestamp") && !timestamp.isObject()) {
      throw new SpecException("Its 'timestamp' must be a map, such as {type: auto}.");
    }
    String type = text(timestamp, "type").orElse("auto");
    switch (type) {
      case "auto" -> text(timestamp, "length").ifPresent(n -> settings.put("time.scan-bytes", n));
      case "format" ->
          settings.put(
              "time.format",
              text(timestamp, "format")
                  .orElseThrow(() -> new SpecException("Its timestamp has no 'format'.")));
      case "current" -> {}
      default ->
          throw new SpecException(
              "The timestamp type " + quote(type) + " is not auto, format or current.");
    }
    copyRegex("timestampAnchorRegex", "time.anchor");
    settings.remove("time.anchor", "^");
    copy("timestampTimezone", "timezone");
    // That is the zone of Cribl's machine, which here is the option's.
    settings.remove("timezone", "local");
    copy("timestampEarliest", "time.earliest");
    copy("timestampLatest", "time.latest");
    return type.equals("current");
  }

  private void readSettings(BreakerType type) {
    switch (type) {
      case REGEX -> {
        settings.put("breaker.regex", DEFAULT_REGEX);
        copyRegex("eventBreakerRegex", "breaker.regex");
      }
      case JSON_ARRAY -> {
        copy("jsonArrayField", "breaker.array-field");
        copy("jsonExtractAll", "breaker.extract-all");
        copy("jsonTimeField", "breaker.time-field");
        if (settings.containsKey("breaker.array-field")) {
          copy("parentFieldsToCopy", "breaker.parent-fields-to-copy");
        }
      }
      case CSV -> {
        copy("delimiter", "breaker.delimiter");
        copy("quoteChar", "breaker.quote-char");
        copy("escapeChar", "breaker.escape-char");
        copy("timeField", "breaker.time-field");
      }
      case HEADER -> {
        copyRegex("headerLineRegex", "breaker.header-line-regex");
        copyRegex("fieldsLineRegex", "breaker.fields-line-regex");
        copyRegex("delimiterRegex", "breaker.delimiter-regex");
        copy("nullFieldVal", "breaker.null-field-val");
        copy("cleanFields", "breaker.clean-fields");
      }
      default -> {}
    }
  }

  private List<Rule.AddedField> addedFields() {
    if (rule.hasNonNull("fields") && !rule.get("fields").isArray()) {
      throw new SpecException("Its 'fields' must be a list, such as [{name: a, value: 1}].");
    }
    List<Rule.AddedField> fields = new ArrayList<>();
    for (JsonNode field : rule.path("fields")) {
      String name =
          text(field, "name").orElseThrow(() -> new SpecException("A field has no 'name'."));
      fields.add(new Rule.AddedField(name, JsExpression.constant(text(field, "value").orElse(""))));
    }
    return fields;
  }

  private void copy(String key, String option) {
    text(rule, key).ifPresent(value -> settings.put(option, value));
  }

  private void copyRegex(String key, String option) {
    text(rule, key).ifPresent(value -> settings.put(option, JsRegex.translate(value)));
  }

  /** A value as an option would have it: a list has commas, and an empty one is not set. */
  private static Optional<String> text(JsonNode parent, String key) {
    JsonNode value = parent.path(key);
    if (value.isObject()) {
      throw new SpecException("Its " + quote(key) + " must not be a map.");
    }
    String text =
        value.isArray()
            ? value.valueStream().map(JsonNode::asText).collect(Collectors.joining(","))
            : value.asText("");
    return Optional.of(text).filter(written -> !written.isEmpty());
  }
}
