package io.github.flinkgrok.config;

import static io.github.flinkgrok.event.Messages.quote;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.breaker.rules.Condition;
import io.github.flinkgrok.breaker.rules.RuleChoice;
import io.github.flinkgrok.breaker.settings.EventParser;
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
import org.jspecify.annotations.Nullable;

/**
 * Reads one of Cribl's rules, by turning its keys into the options that say the same. Keys of other
 * types, which Cribl's editor leaves behind, are ignored, as Cribl ignores them.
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
              "aws_cloudtrail", BreakerType.JSON_ARRAY,
              "aws_vpcflow", BreakerType.HEADER,
              "azure_vnet_flow", BreakerType.AZURE_VNET_FLOW,
              "azure_flowlogs", BreakerType.AZURE_VNET_FLOW));

  private static final List<String> KEYS =
      List.of(
          ("name description index disabled condition type maxEventBytes fields parserEnabled parser"
                  + " shouldUseDataRaw timestamp timestampAnchorRegex timestampTimezone"
                  + " timestampEarliest timestampLatest eventBreakerRegex jsonArrayField"
                  + " jsonExtractAll jsonTimeField parentFieldsToCopy delimiter quoteChar escapeChar"
                  + " timeField headerLineRegex fieldsLineRegex delimiterRegex nullFieldVal cleanFields")
              .split(" "));

  /** A flow log's header: names only, one of them a default field's, which no value equals. */
  private static final String VPC_FLOW_HEADER =
      "^((?:[a-z][\\w-]*+ )*?(?:version|account[-_]id|interface[-_]id|(?:src|dst)(?:addr|port)"
          + "|protocol|packets|bytes|start|end|action|log[-_]status)(?: [a-z][\\w-]*+)*+) *$";

  private final String label;
  private final CriblKeys rule;
  private final Map<String, String> settings = new HashMap<>();

  CriblRule(String label, JsonNode rule) {
    this.label = label;
    this.rule = new CriblKeys(rule);
  }

  /** The rule for streams that no other takes. It has each of a rule's defaults. */
  static Rule fallback(int maxEventBytes) {
    return new CriblRule("fallback", JsonNodeFactory.instance.objectNode()).rule(maxEventBytes);
  }

  /** Empty if the rule is disabled. */
  Optional<RuleChoice> choice(int minRawLength, int maxEventBytes, Map<String, String> fields) {
    try {
      if (!rule.node().isObject()) {
        throw new SpecException("It must be a map of settings.");
      }
      if (rule.flag("disabled")) {
        return Optional.empty();
      }
      rule.refuseKeysOtherThan(KEYS);
      if (rule.flag("shouldUseDataRaw")) {
        throw new SpecException(
            "'shouldUseDataRaw' is not supported: _raw is always the event's whole text.");
      }
      Condition condition = JsExpression.filter(rule.text("condition").orElse("true"));
      return Optional.of(new RuleChoice(condition, minRawLength, rule(maxEventBytes), fields));
    } catch (SpecException e) {
      throw new SpecException("Rule " + quote(label) + ": " + e.getMessage(), e);
    }
  }

  private Rule rule(int maxEventBytes) {
    String typeName = rule.text("type").orElse("regex");
    BreakerType type = TYPES.get(typeName);
    if (type == null) {
      throw new SpecException(
          "The type %s is not supported. The types are %s."
              .formatted(quote(typeName), String.join(", ", TYPES.keySet())));
    }
    boolean current = readTime();
    Map<String, String> time = new HashMap<>(settings);
    readSettings(typeName, /* findsTime= */ current || time.containsKey("time.anchor"));
    copy("maxEventBytes", "max-event-bytes");
    Options options = new Options(Map.of()).orElse(settings);
    CutOptions cut = new CutOptions(options, type, PatternLibrary.EMPTY);
    if (!cut.timing().equals(Timing.UNSET)) {
      // The anchor applies to the event's text, not to a time field.
      time.remove("time.anchor");
      time.putAll(cut.timing().options());
    }
    Timing timing = new Timing(time, current && cut.timing().equals(Timing.UNSET));
    // Read now, so that a mistake is reported with the rule's name.
    TimeOptions.read(new Options(Map.of()), List.of(timing));
    List<Rule.AddedField> added = addedFields();
    int limit = BreakerOptions.maxEventBytes(options).orElse(maxEventBytes);
    return new Rule(label, cut.cut(), limit, added, timing, parser(added));
  }

  private @Nullable EventParser parser(List<Rule.AddedField> added) {
    if (!rule.flag("parserEnabled")) {
      return null;
    }
    return CriblParser.read(
        rule.map("parser", "{type: kvp}"),
        added.stream().map(Rule.AddedField::name).collect(Collectors.toSet()));
  }

  /** Returns whether events take the current time. */
  private boolean readTime() {
    CriblKeys timestamp = rule.map("timestamp", "{type: auto}");
    timestamp.refuseKeysOtherThan(List.of("type", "length", "format"));
    String type = timestamp.text("type").orElse("auto");
    switch (type) {
      case "auto" -> timestamp.text("length").ifPresent(n -> settings.put("time.scan-bytes", n));
      case "format" ->
          settings.put(
              "time.format",
              timestamp
                  .text("format")
                  .orElseThrow(() -> new SpecException("Its timestamp has no 'format'.")));
      case "current" -> {}
      default ->
          throw new SpecException(
              "The timestamp type " + quote(type) + " is not auto, format or current.");
    }
    copyRegex("timestampAnchorRegex", "time.anchor");
    settings.remove("time.anchor", "^");
    copy("timestampTimezone", "timezone");
    // Cribl means its machine's zone. Here the 'timezone' option gives that.
    settings.remove("timezone", "local");
    copy("timestampEarliest", "time.earliest");
    copy("timestampLatest", "time.latest");
    return type.equals("current");
  }

  /**
   * @param findsTime whether the rule says where its time is, so that no default field applies
   */
  private void readSettings(String type, boolean findsTime) {
    switch (type) {
      case "aws_cloudtrail" -> {
        settings.put("breaker.array-field", "Records");
        if (!findsTime) {
          settings.put("breaker.time-field", "eventTime");
        }
      }
      case "aws_vpcflow" -> {
        settings.put("breaker.fields-line-regex", VPC_FLOW_HEADER);
        if (!findsTime) {
          settings.put("breaker.time-field", "start");
        }
      }
      case "regex" -> {
        settings.put("breaker.regex", DEFAULT_REGEX);
        copyRegex("eventBreakerRegex", "breaker.regex");
      }
      case "json_array" -> {
        copy("jsonArrayField", "breaker.array-field");
        copy("jsonExtractAll", "breaker.extract-all");
        copy("jsonTimeField", "breaker.time-field");
        if (settings.containsKey("breaker.array-field")) {
          copy("parentFieldsToCopy", "breaker.parent-fields-to-copy");
        }
      }
      case "csv" -> {
        copy("delimiter", "breaker.delimiter");
        copy("quoteChar", "breaker.quote-char");
        copy("escapeChar", "breaker.escape-char");
        copy("timeField", "breaker.time-field");
      }
      case "header" -> {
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
    List<Rule.AddedField> fields = new ArrayList<>();
    for (JsonNode item : rule.list("fields", "[{name: a, value: 1}]")) {
      CriblKeys field = new CriblKeys(item);
      String name =
          field.text("name").orElseThrow(() -> new SpecException("A field has no 'name'."));
      fields.add(new Rule.AddedField(name, JsExpression.constant(field.text("value").orElse(""))));
    }
    return fields;
  }

  private void copy(String key, String option) {
    rule.text(key).ifPresent(value -> settings.put(option, value));
  }

  private void copyRegex(String key, String option) {
    rule.text(key).ifPresent(value -> settings.put(option, JsRegex.translate(value)));
  }
}
