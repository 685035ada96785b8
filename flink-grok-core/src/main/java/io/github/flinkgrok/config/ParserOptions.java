package io.github.flinkgrok.config;

import static io.github.flinkgrok.config.OptionCatalog.CSV_ANY_LENGTH;
import static io.github.flinkgrok.config.OptionCatalog.CSV_COLUMN_NAMES;
import static io.github.flinkgrok.config.OptionCatalog.CSV_DELIMITER;
import static io.github.flinkgrok.config.OptionCatalog.CSV_ESCAPE_CHAR;
import static io.github.flinkgrok.config.OptionCatalog.CSV_QUOTE_CHAR;
import static io.github.flinkgrok.config.OptionCatalog.KV_BARE_WORDS;
import static io.github.flinkgrok.config.OptionCatalog.KV_BRACKETS;
import static io.github.flinkgrok.config.OptionCatalog.KV_PAIR_SEPARATOR;
import static io.github.flinkgrok.config.OptionCatalog.KV_PAIR_SEPARATOR_CHARS;
import static io.github.flinkgrok.config.OptionCatalog.KV_TRIM;
import static io.github.flinkgrok.config.OptionCatalog.KV_VALUE_SEPARATOR;
import static io.github.flinkgrok.config.OptionCatalog.KV_VALUE_SEPARATOR_CHARS;
import static io.github.flinkgrok.config.OptionCatalog.PARSER;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.parse.BareWords;
import io.github.flinkgrok.parse.ParserType;
import io.github.flinkgrok.parse.parsers.CefSettings;
import io.github.flinkgrok.parse.parsers.CsvSettings;
import io.github.flinkgrok.parse.parsers.JsonSettings;
import io.github.flinkgrok.parse.parsers.KvSettings;
import io.github.flinkgrok.parse.parsers.ParserSettings;
import io.github.flinkgrok.parse.parsers.SyslogSettings;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.configuration.ConfigOption;

/** Reads a step's {@code parser}, and that parser's own options. */
final class ParserOptions {
  private ParserOptions() {}

  static Optional<ParserSettings> read(Options options) {
    Optional<ParserType> type =
        options.choice(PARSER.key(), List.of(ParserType.values()), ParserType::label);
    refuseUnlessOf(options, "kv.", type, ParserType.KV, ParserType.LOGFMT);
    refuseUnlessOf(options, "csv.", type, ParserType.CSV);
    return type.map(
        each ->
            switch (each) {
              case KV -> kv(options, BareWords.VALUE);
              case LOGFMT -> kv(options, BareWords.KEY);
              case JSON -> new JsonSettings();
              case CSV -> csv(options);
              case SYSLOG -> new SyslogSettings();
              case CEF -> new CefSettings();
            });
  }

  private static void refuseUnlessOf(
      Options options, String start, Optional<ParserType> type, ParserType... owners) {
    List<String> keys = options.keysStartingWith(start);
    if (!keys.isEmpty() && type.filter(List.of(owners)::contains).isEmpty()) {
      throw options.refusal(
          keys.get(0),
          "has no effect unless '%s%s' is %s."
              .formatted(
                  Options.PREFIX,
                  options.written(PARSER.key()),
                  Stream.of(owners)
                      .map(each -> "'" + each.label() + "'")
                      .collect(Collectors.joining(" or "))));
    }
  }

  private static ParserSettings kv(Options options, BareWords byDefault) {
    BareWords bareWords =
        options
            .choice(KV_BARE_WORDS.key(), List.of(BareWords.values()), BareWords::label)
            .orElse(byDefault);
    List<String> pairs = separators(options, KV_PAIR_SEPARATOR, KV_PAIR_SEPARATOR_CHARS);
    List<String> values = separators(options, KV_VALUE_SEPARATOR, KV_VALUE_SEPARATOR_CHARS);
    String trim = options.text(KV_TRIM.key()).orElse("");
    boolean brackets = options.get(KV_BRACKETS);
    return checked(
        options,
        List.of(
            KV_VALUE_SEPARATOR,
            KV_VALUE_SEPARATOR_CHARS,
            KV_PAIR_SEPARATOR,
            KV_PAIR_SEPARATOR_CHARS),
        () -> new KvSettings(pairs, values, trim, bareWords, brackets));
  }

  /** One text, or each of several characters. */
  private static List<String> separators(
      Options options, ConfigOption<String> one, ConfigOption<String> characters) {
    if (options.isSet(one) && options.isSet(characters)) {
      throw Options.contradiction(
          options.written(one.key()), options.written(characters.key()), "both name the separator");
    }
    if (options.isSet(characters)) {
      return options
          .text(characters.key())
          .orElseThrow()
          .codePoints()
          .mapToObj(Character::toString)
          .toList();
    }
    // A tab is hard to write in SQL, so it has a name.
    return options
        .text(one.key())
        .or(() -> Optional.ofNullable(one.defaultValue()))
        .map(text -> text.equalsIgnoreCase("tab") || text.equals("\\t") ? "\t" : text)
        .stream()
        .toList();
  }

  private static ParserSettings csv(Options options) {
    List<String> names = options.list(CSV_COLUMN_NAMES.key(), "names").orElse(List.of());
    boolean anyLength = options.get(CSV_ANY_LENGTH);
    if (names.isEmpty() && !anyLength) {
      throw options.refusal(
          CSV_COLUMN_NAMES.key(), "is missing: the csv parser needs the names of its values.");
    }
    char delimiter = character(options, CSV_DELIMITER, CSV_DELIMITER.defaultValue().charAt(0));
    char quote = character(options, CSV_QUOTE_CHAR, CSV_QUOTE_CHAR.defaultValue().charAt(0));
    char escape = character(options, CSV_ESCAPE_CHAR, quote);
    return checked(
        options,
        List.of(CSV_DELIMITER, CSV_ESCAPE_CHAR, CSV_QUOTE_CHAR),
        () -> new CsvSettings(names, delimiter, quote, escape, anyLength));
  }

  private static char character(Options options, ConfigOption<String> option, char byDefault) {
    return options.parsed(option.key(), "one character", CsvSettings::character).orElse(byDefault);
  }

  /**
   * @param causes the options that can make the settings fail; the first that is set is named
   */
  private static ParserSettings checked(
      Options options, List<ConfigOption<String>> causes, Supplier<ParserSettings> settings) {
    try {
      return settings.get();
    } catch (SpecException e) {
      String key = causes.stream().filter(options::isSet).findFirst().orElse(PARSER).key();
      throw options.refusal(key, "is not valid. " + e.getMessage());
    }
  }
}
