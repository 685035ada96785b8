package io.github.flinkgrok.config;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.parse.Check;
import io.github.flinkgrok.parse.convert.NumberMarks;
import io.github.flinkgrok.parse.plan.ColumnOptions;
import io.github.flinkgrok.parse.plan.TimeSpec;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.flink.configuration.ConfigOption;

/** Reads the options that say how text becomes the values of columns. */
final class FieldOptions {
  private FieldOptions() {}

  static Map<String, ColumnOptions> read(Options options, TimeSpec time) {
    Map<String, ColumnOptions> columns = new TreeMap<>();
    for (String key : options.keysStartingWith("fields.")) {
      columns.computeIfAbsent(
          ValidKeys.column(Options.PREFIX + key), column -> read(options, column, time));
    }
    return columns;
  }

  static NumberMarks marks(Options options) {
    String decimalKey = OptionCatalog.DECIMAL_MARK.key();
    String thousandsKey = OptionCatalog.THOUSANDS_MARK.key();
    String decimal = mark(options, decimalKey).orElse(OptionCatalog.DECIMAL_MARK.defaultValue());
    String thousands = mark(options, thousandsKey).orElse("");
    if (decimal.equals(thousands)) {
      throw Options.contradiction(decimalKey, thousandsKey, "both are " + quote(decimal));
    }
    return new NumberMarks(decimal, thousands);
  }

  private static Optional<String> mark(Options options, String key) {
    return options.parsed(
        key,
        "one character that is no letter, digit or sign",
        text ->
            Optional.of(text)
                .filter(mark -> mark.matches("[^\\p{L}\\p{N}\\p{Cc}+-]"))
                .orElseThrow());
  }

  private static ColumnOptions read(Options options, String column, TimeSpec time) {
    Function<ConfigOption<?>, String> key =
        option -> option.key().replace(OptionCatalog.COLUMN, column);
    return new ColumnOptions(
        sources(options, key.apply(OptionCatalog.FIELD_SOURCE)),
        TimeOptions.formats(
            options, key.apply(OptionCatalog.FIELD_FORMAT), time.zone(), time.locale()),
        options.text(key.apply(OptionCatalog.FIELD_NULL_IF)).orElse(null),
        options.text(key.apply(OptionCatalog.FIELD_DEFAULT)).orElse(null),
        options.get(OptionCatalog.FIELD_REQUIRED, key.apply(OptionCatalog.FIELD_REQUIRED)),
        options
            .choice(key.apply(OptionCatalog.FIELD_CHECK), List.of(Check.values()), Check::label)
            .orElse(null),
        options
            .choice(
                key.apply(OptionCatalog.FIELD_ON_ERROR),
                List.of(false, true),
                on -> on ? "null" : "reject")
            .orElse(false),
        options.get(OptionCatalog.FIELD_UNQUOTE, key.apply(OptionCatalog.FIELD_UNQUOTE)),
        options.get(
            OptionCatalog.FIELD_KEEP_ON_REJECT, key.apply(OptionCatalog.FIELD_KEEP_ON_REJECT)));
  }

  static List<String> sources(Options options, String key) {
    return options.list(key, "fields").orElse(List.of()).stream()
        .map(FieldOptions::fieldName)
        .toList();
  }

  /** Reads {@code [source][ip]} as {@code source.ip}, as an expression does. */
  static String fieldName(String written) {
    String name = written.strip();
    if (name.isEmpty()) {
      throw new IllegalArgumentException("an empty name");
    }
    return Capture.dotted(name);
  }
}
