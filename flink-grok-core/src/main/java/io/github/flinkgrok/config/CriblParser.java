package io.github.flinkgrok.config;

import static io.github.flinkgrok.event.Messages.quote;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.flinkgrok.breaker.settings.EventParser;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.parse.BareWords;
import io.github.flinkgrok.parse.parsers.CsvSettings;
import io.github.flinkgrok.parse.parsers.JsonSettings;
import io.github.flinkgrok.parse.parsers.KvSettings;
import io.github.flinkgrok.parse.parsers.ParserSettings;
import io.github.flinkgrok.parse.parsers.RuleParser;
import java.util.List;
import java.util.Set;

/** Reads the {@code parser} of a Cribl rule. */
final class CriblParser {
  private static final String USE_A_STEP = " Set parserEnabled to false, and parse in a step.";

  /** Cribl ends an unquoted value at a comma as well as at white space. */
  private static final KvSettings PAIRS =
      new KvSettings(
          List.of(",", " ", "\t", "\n", "\r"),
          List.of("="),
          "",
          BareWords.SKIP,
          /* brackets= */ false);

  /** Those of all types, as Cribl's editor leaves the keys of other types behind. */
  private static final List<String> KEYS =
      List.of(
          ("mode type srcField dstField cleanFields fields delimChar quoteChar escapeChar nullValue"
                  + " keep remove fieldFilterExpr allowedKeyChars allowedValueChars regex regexList"
                  + " iterations fieldNameExpression overwrite pattern patternList")
              .split(" "));

  private final CriblKeys keys;

  private CriblParser(CriblKeys keys) {
    this.keys = keys;
  }

  /**
   * @param addedFields the names that the rule itself sets, which take precedence
   */
  static EventParser read(CriblKeys keys, Set<String> addedFields) {
    try {
      return new CriblParser(keys).read(addedFields);
    } catch (SpecException e) {
      throw new SpecException("In its 'parser': " + e.getMessage(), e);
    }
  }

  private EventParser read(Set<String> addedFields) {
    keys.refuseKeysOtherThan(KEYS);
    requireValue("mode", "extract");
    requireValue("srcField", "_raw");
    refuseIfSet("keep", "remove", "fieldFilterExpr");
    String type = keys.text("type").orElse("csv");
    String nullValue =
        switch (type) {
          case "delim" -> keys.text("nullValue").orElse("-");
          case "elff" -> "-";
          default -> null;
        };
    return new RuleParser(
        settings(type),
        keys.text("dstField").map(parent -> parent + ".").orElse(""),
        type.equals("kvp") && keys.flag("cleanFields"),
        nullValue,
        addedFields);
  }

  private ParserSettings settings(String type) {
    return switch (type) {
      case "kvp" -> {
        refuseIfSet("allowedKeyChars", "allowedValueChars");
        yield PAIRS;
      }
      case "json" -> new JsonSettings();
      case "csv" -> row(',', '"', '"');
      case "elff" -> row(' ', '"', '"');
      case "delim" ->
          row(
              character("delimChar", ","),
              character("quoteChar", "\""),
              character("escapeChar", "\\"));
      default ->
          throw new SpecException(
              "The type " + quote(type) + " is not kvp, json, csv, delim or elff." + USE_A_STEP);
    };
  }

  private ParserSettings row(char delimiter, char quote, char escape) {
    List<String> names = keys.list("fields", "[a, b]").stream().map(JsonNode::asText).toList();
    if (names.isEmpty()) {
      throw new SpecException("It needs 'fields', the names of the values.");
    }
    return new CsvSettings(names, delimiter, quote, escape, /* anyLength= */ true);
  }

  private char character(String key, String byDefault) {
    return CsvSettings.character(keys.text(key).orElse(byDefault));
  }

  private void requireValue(String key, String supported) {
    String value = keys.text(key).orElse(supported);
    if (!value.equals(supported)) {
      throw new SpecException(
          "%s is %s, but only %s is supported.%s"
              .formatted(quote(key), quote(value), quote(supported), USE_A_STEP));
    }
  }

  private void refuseIfSet(String... unsupported) {
    for (String key : unsupported) {
      if (keys.text(key).isPresent()) {
        throw new SpecException(quote(key) + " is not supported." + USE_A_STEP);
      }
    }
  }
}
