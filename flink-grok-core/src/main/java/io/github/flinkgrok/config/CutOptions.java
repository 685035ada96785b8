package io.github.flinkgrok.config;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.breaker.Cut;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.event.Timing;
import io.github.flinkgrok.time.TimeFormat;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Reads the settings of one type of breaker. */
final class CutOptions {
  /** Each setting, and the types that have it. */
  private static final Map<String, Set<BreakerType>> SETTINGS =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("breaker.array-field", Set.of(BreakerType.JSON_ARRAY)),
              Map.entry("breaker.extract-all", Set.of(BreakerType.JSON_ARRAY)),
              Map.entry("breaker.parent-fields-to-copy", Set.of(BreakerType.JSON_ARRAY)),
              Map.entry("breaker.delimiter", Set.of(BreakerType.CSV)),
              Map.entry("breaker.quote-char", Set.of(BreakerType.CSV)),
              Map.entry("breaker.escape-char", Set.of(BreakerType.CSV)),
              Map.entry("breaker.column-names", Set.of(BreakerType.CSV)),
              Map.entry(
                  "breaker.time-field",
                  Set.of(BreakerType.JSON, BreakerType.JSON_ARRAY, BreakerType.CSV))));

  private static final int DEFAULT_SCAN_BYTES = 150;
  private static final String CHARACTER = "one ASCII character, or 'tab'";

  private final Options options;
  private final BreakerType type;

  CutOptions(Options options, BreakerType type) {
    this.options = options;
    this.type = type;
  }

  /** Refuses the settings of other types, which would have no effect. */
  void refuseOtherSettings() {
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

  Cut cut() {
    return switch (type) {
      case NONE, LINE, INDENTED, JSON -> new Cut.Plain(type);
      case TIMESTAMP -> timestamp();
      case JSON_ARRAY -> jsonArray();
      case AZURE_VNET_FLOW -> Cut.JsonArray.AZURE_VNET_FLOW;
      case CSV -> csv();
    };
  }

  /** Where the breaker's own fields hold the event's time. */
  Timing timing() {
    Optional<String> field =
        type == BreakerType.AZURE_VNET_FLOW
            ? Optional.of("timestamp")
            : options.text("breaker.time-field");
    return field.map(name -> new Timing(Map.of("time.source", name), false)).orElse(Timing.UNSET);
  }

  private Cut timestamp() {
    List<String> formats = options.text("time.format").stream().toList();
    Locale locale =
        options
            .text("locale")
            .map(tag -> Locale.forLanguageTag(tag.strip().replace('_', '-')))
            .orElse(Locale.ENGLISH);
    return new Cut.Timestamp(
        TimeFormat.of(formats, ZoneOffset.UTC, locale),
        options
            .parsed("time.scan-bytes", "a whole number", text -> Integer.parseInt(text.strip()))
            .orElse(DEFAULT_SCAN_BYTES));
  }

  private Cut jsonArray() {
    String arrayField = options.text("breaker.array-field").orElse("").strip();
    boolean extractAll = options.flag("breaker.extract-all").orElse(true);
    List<String> parentFields = list("breaker.parent-fields-to-copy");
    if (arrayField.isEmpty() && !parentFields.isEmpty()) {
      throw new SpecException(
          "Option 'grok.breaker.parent-fields-to-copy' needs 'grok.breaker.array-field': an array"
              + " at the root has no parent.");
    }
    return new Cut.JsonArray(type, arrayField, extractAll, parentFields);
  }

  private Cut csv() {
    List<String> names = list("breaker.column-names");
    char delimiter = character("breaker.delimiter").orElse(names.isEmpty() ? '\0' : ',');
    char quote = character("breaker.quote-char").orElse('"');
    char escape = character("breaker.escape-char").orElse(quote);
    if (delimiter == quote || delimiter == escape) {
      throw new SpecException(
          "Option 'grok.breaker.delimiter' must differ from the quote and the escape character.");
    }
    return new Cut.Csv(delimiter, quote, escape, names);
  }

  private Optional<Character> character(String key) {
    return options.parsed(
        key,
        CHARACTER,
        text -> {
          String one = text.equalsIgnoreCase("tab") || text.equals("\\t") ? "\t" : text;
          char value = one.length() == 1 ? one.charAt(0) : 0;
          if (value == 0 || value > 0x7F || value == '\n' || value == '\r') {
            throw new IllegalArgumentException(CHARACTER);
          }
          return value;
        });
  }

  private List<String> list(String key) {
    return options.text(key).stream()
        .flatMap(text -> Arrays.stream(text.split(",", -1)))
        .map(String::strip)
        .filter(item -> !item.isEmpty())
        .toList();
  }
}
