package io.github.flinkgrok.config;

import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.breaker.Envelope;
import io.github.flinkgrok.breaker.rules.RuleChoice;
import io.github.flinkgrok.breaker.settings.Decoding;
import io.github.flinkgrok.breaker.settings.Rule;
import io.github.flinkgrok.decode.Decoder;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.event.WantedFields;
import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.grok.PatternLibrary;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.configuration.MemorySize;

/** Reads the options that say how bytes become events. */
final class BreakerOptions {
  private static final String RULES_PATH = "breaker.rules-path";
  private static final String ENVELOPE_TEXT = OptionCatalog.ENVELOPE_TEXT.key();
  private static final String ENVELOPE_KEY = OptionCatalog.ENVELOPE_KEY.key();
  private static final int DEFAULT_EVENT_BYTES = 1 << 20;

  /** A piece must hold the longest character. */
  private static final int LEAST_EVENT_BYTES = 4;

  private static final int MOST_EVENT_BYTES = 256 << 20;

  private BreakerOptions() {}

  static BreakerSpec read(Options options, BreakerType defaultType, PatternLibrary library) {
    Optional<BreakerType> named =
        options.choice("breaker", List.of(BreakerType.values()), BreakerType::label);
    Optional<Integer> maxEventBytes = maxEventBytes(options);
    Duration flushTimeout = options.get(OptionCatalog.BREAKER_FLUSH_TIMEOUT);
    Optional<List<String>> ids = options.list("breaker.rule-sets", "ids");
    Optional<Map<String, String>> fields =
        options.parsed(
            "breaker.rule-fields",
            "pairs such as 'sourcetype=access_combined,index=web'",
            RuleSets::fields);
    BreakerType type = named.orElse(defaultType);
    CutOptions.refuseSettingsNotOf(type, options);
    if (options.text(RULES_PATH).isPresent()) {
      if (named.isPresent()) {
        throw Options.contradiction("breaker", RULES_PATH, "each rule names its own type");
      }
      int limit = maxEventBytes.orElse(CriblRule.DEFAULT_EVENT_BYTES);
      List<RuleChoice> choices =
          options
              .parsed(
                  RULES_PATH,
                  "a path",
                  path ->
                      RuleSets.read(path, ids.orElse(List.of()), limit, fields.orElse(Map.of())))
              .orElseThrow();
      return new BreakerSpec(
          decoding(options),
          choices,
          CriblRule.fallback(limit),
          flushTimeout,
          WantedFields.UNKNOWN);
    }
    if (ids.isPresent() || fields.isPresent()) {
      throw new SpecException(
          "Option 'grok.breaker.%s' needs 'grok.%s'."
              .formatted(ids.isPresent() ? "rule-sets" : "rule-fields", RULES_PATH));
    }
    CutOptions settings = new CutOptions(options, type, library);
    int limit = maxEventBytes.orElse(DEFAULT_EVENT_BYTES);
    Rule rule = new Rule(type.label(), settings.cut(), limit, List.of(), settings.timing());
    return new BreakerSpec(decoding(options), List.of(), rule, flushTimeout, WantedFields.UNKNOWN);
  }

  static Optional<Integer> maxEventBytes(Options options) {
    return options.parsed(
        "max-event-bytes",
        "a size from 4 bytes to 256 mb, such as '51200' or '1 mb'",
        BreakerOptions::eventBytes);
  }

  private static Decoding decoding(Options options) {
    Envelope envelope =
        options
            .choice("envelope", List.of(Envelope.values()), Envelope::label)
            .orElse(Envelope.NONE);
    for (String key : List.of(ENVELOPE_TEXT, ENVELOPE_KEY)) {
      if (envelope != Envelope.JSON && options.text(key).isPresent()) {
        throw new SpecException(
            "Option 'grok.%s' has no effect unless 'grok.envelope' is 'json'.".formatted(key));
      }
    }
    String text = Capture.dotted(options.text(ENVELOPE_TEXT).orElse("").strip());
    if (envelope == Envelope.JSON && text.isEmpty()) {
      throw new SpecException(
          "The envelope 'json' needs the option 'grok.envelope.text': the key that holds the"
              + " log's line, such as 'log' or 'message'.");
    }
    List<String> keys = options.list(ENVELOPE_KEY, "keys").orElse(List.of());
    return new Decoding(
        options
            .parsed("charset", "a charset such as UTF-16 or windows-1252", BreakerOptions::charset)
            .orElse("UTF-8"),
        options
            .choice("invalid-bytes", List.of(false, true), on -> on ? "replace" : "reject")
            .orElse(false),
        envelope,
        text,
        keys.stream().map(Capture::dotted).toList(),
        options.get(OptionCatalog.STRIP_ANSI));
  }

  private static String charset(String name) {
    Charset charset = Charset.forName(name.strip());
    if (Decoder.hasShiftState(charset)) {
      throw new SpecException(
          "%s is not supported: its decoder has state that a checkpoint cannot hold."
              .formatted(charset));
    }
    return charset.name();
  }

  private static int eventBytes(String size) {
    // Flink's sizes are binary, but it does not know their binary names.
    long bytes = MemorySize.parseBytes(size.replaceFirst("(?i)ib\\s*$", "b"));
    if (bytes < LEAST_EVENT_BYTES || bytes > MOST_EVENT_BYTES) {
      throw new IllegalArgumentException("out of range");
    }
    return (int) bytes;
  }
}
