package io.github.flinkgrok.config;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.breaker.settings.BreakerSettings;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.event.Timing;
import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.parse.parsers.CsvSettings;
import io.github.flinkgrok.parse.plan.TimeSearch;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Reads the settings of one type of breaker. */
final class CutOptions {
  /** Each setting, and the types that have it. */
  private static final Map<String, Set<BreakerType>> SETTINGS =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("breaker.regex", Set.of(BreakerType.REGEX)),
              Map.entry("breaker.starts-with", Set.of(BreakerType.STARTS_WITH)),
              Map.entry("breaker.header-line-regex", Set.of(BreakerType.HEADER)),
              Map.entry("breaker.fields-line-regex", Set.of(BreakerType.HEADER)),
              Map.entry("breaker.delimiter-regex", Set.of(BreakerType.HEADER)),
              Map.entry("breaker.null-field-val", Set.of(BreakerType.HEADER)),
              Map.entry("breaker.clean-fields", Set.of(BreakerType.HEADER)),
              Map.entry("breaker.array-field", Set.of(BreakerType.JSON_ARRAY)),
              Map.entry("breaker.extract-all", Set.of(BreakerType.JSON_ARRAY)),
              Map.entry("breaker.parent-fields-to-copy", Set.of(BreakerType.JSON_ARRAY)),
              Map.entry("breaker.delimiter", Set.of(BreakerType.CSV)),
              Map.entry("breaker.quote-char", Set.of(BreakerType.CSV)),
              Map.entry("breaker.escape-char", Set.of(BreakerType.CSV)),
              Map.entry("breaker.column-names", Set.of(BreakerType.CSV)),
              Map.entry(
                  "breaker.time-field",
                  Set.of(
                      BreakerType.JSON,
                      BreakerType.JSON_ARRAY,
                      BreakerType.CSV,
                      BreakerType.HEADER))));

  private final Options options;
  private final BreakerType type;
  private final PatternLibrary library;

  CutOptions(Options options, BreakerType type, PatternLibrary library) {
    this.library = library;
    this.options = options;
    this.type = type;
  }

  /** Refuses the settings of other types, which would have no effect. */
  static void refuseSettingsNotOf(BreakerType type, Options options) {
    SETTINGS.forEach(
        (key, types) -> {
          if (options.text(key).isPresent() && !types.contains(type)) {
            throw new SpecException(
                "Option 'grok.%s' has no effect unless 'grok.breaker' is %s."
                    .formatted(
                        key,
                        types.stream()
                            .map(each -> "'" + each.label() + "'")
                            .sorted()
                            .collect(Collectors.joining(" or "))));
          }
        });
  }

  BreakerSettings cut() {
    return switch (type) {
      case NONE, LINE, INDENTED, STACK_TRACE, JSON -> new BreakerSettings.Plain(type);
      case REGEX -> new BreakerSettings.Regex(required("breaker.regex", CutOptions::breakingRegex));
      case STARTS_WITH ->
          new BreakerSettings.StartsWith(
              required(
                  "breaker.starts-with",
                  text -> ExpressionSpec.of(Dialect.GROK, text, library, Extent.PREFIX)));
      case HEADER -> header();
      case TIMESTAMP -> timestamp();
      case JSON_ARRAY -> jsonArray();
      case AZURE_VNET_FLOW -> BreakerSettings.JsonArray.AZURE_VNET_FLOW;
      case CSV -> csv();
    };
  }

  /** Where the breaker's own fields hold the event's time. */
  Timing timing() {
    Optional<String> field =
        type == BreakerType.AZURE_VNET_FLOW ? Optional.of("timestamp") : timeField();
    return field.map(name -> new Timing(Map.of("time.source", name), false)).orElse(Timing.UNSET);
  }

  private Optional<String> timeField() {
    return options.parsed("breaker.time-field", "the name of a field", FieldOptions::fieldName);
  }

  static ExpressionSpec regex(String text) {
    return ExpressionSpec.of(Dialect.REGEX, text, PatternLibrary.EMPTY, Extent.ANYWHERE);
  }

  private static ExpressionSpec breakingRegex(String text) {
    if (!regex(text).tree().groups().isEmpty()) {
      throw new SpecException(
          "A breaker's regex must not have a capturing group: write (?:...) instead of (...).");
    }
    return regex("(?m)" + text);
  }

  private static ExpressionSpec fieldsLineRegex(String text) {
    ExpressionSpec regex = regex(text);
    if (regex.tree().groups().isEmpty()) {
      throw new SpecException("The regex needs a capturing group around the fields' names.");
    }
    return regex;
  }

  private ExpressionSpec required(String key, Function<String, ExpressionSpec> reader) {
    if (options.text(key).orElse("").isEmpty()) {
      throw new SpecException(
          "The breaker '%s' needs the option 'grok.%s'.".formatted(type.label(), key));
    }
    return options.parsed(key, "an expression", reader).orElseThrow();
  }

  private BreakerSettings header() {
    return new BreakerSettings.Header(
        options
            .parsed("breaker.header-line-regex", "a regex", CutOptions::regex)
            .orElseGet(() -> regex(OptionCatalog.BREAKER_HEADER_LINE_REGEX.defaultValue())),
        options
            .parsed("breaker.fields-line-regex", "a regex", CutOptions::fieldsLineRegex)
            .orElseGet(() -> regex(OptionCatalog.BREAKER_FIELDS_LINE_REGEX.defaultValue())),
        options.parsed("breaker.delimiter-regex", "a regex", CutOptions::regex).orElse(null),
        options.get(OptionCatalog.BREAKER_NULL_FIELD_VAL),
        options.get(OptionCatalog.BREAKER_CLEAN_FIELDS));
  }

  /** A time is recognised as it is for {@code _time}. */
  private BreakerSettings timestamp() {
    TimeSearch search =
        Objects.requireNonNull(TimeOptions.read(options, List.of()).searches().get(Timing.UNSET));
    return new BreakerSettings.Timestamp(search.format(), search.anchor(), search.scanBytes());
  }

  private BreakerSettings jsonArray() {
    String arrayField = Capture.dotted(options.text("breaker.array-field").orElse("").strip());
    boolean extractAll = options.get(OptionCatalog.BREAKER_EXTRACT_ALL);
    List<String> parentFields = list("breaker.parent-fields-to-copy");
    if (arrayField.isEmpty() && !parentFields.isEmpty()) {
      throw new SpecException(
          "Option 'grok.breaker.parent-fields-to-copy' needs 'grok.breaker.array-field': an array"
              + " at the root has no parent.");
    }
    return new BreakerSettings.JsonArray(
        type, arrayField, extractAll, timeField().orElse(""), parentFields);
  }

  private BreakerSettings csv() {
    List<String> names = list("breaker.column-names");
    char delimiter = character("breaker.delimiter").orElse(names.isEmpty() ? '\0' : ',');
    char quote = character("breaker.quote-char").orElse('"');
    char escape = character("breaker.escape-char").orElse(quote);
    char unlessFound = delimiter == 0 ? ',' : delimiter;
    if (unlessFound == quote || unlessFound == escape) {
      throw new SpecException(
          "Option 'grok.breaker.delimiter' must differ from the quote and the escape character.");
    }
    return new BreakerSettings.Csv(delimiter, quote, escape, names);
  }

  private Optional<Character> character(String key) {
    return options.parsed(key, "a character", CsvSettings::character);
  }

  private List<String> list(String key) {
    return options.list(key, "names").orElse(List.of());
  }
}
