package io.github.flinkgrok.config;

import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.parse.Check;
import io.github.flinkgrok.parse.plan.ColumnOptions;
import io.github.flinkgrok.parse.plan.TimeSpec;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads the {@code fields.<column>.*} options. */
final class FieldOptions {
  private static final String FIELDS = "fields.";
  private static final Pattern SETTING = Pattern.compile("\\.(format\\.\\d+|[^.]*)$");

  private FieldOptions() {}

  static Map<String, ColumnOptions> read(Options options, TimeSpec time) {
    // Read for no column, so that a misspelt "fields" is answered with these keys.
    read(options, FIELDS + "<column>.", time);
    Map<String, ColumnOptions> columns = new TreeMap<>();
    for (String key : options.keysStartingWith(FIELDS)) {
      columns.computeIfAbsent(
          SETTING.matcher(key.substring(FIELDS.length())).replaceFirst(""),
          column -> read(options, FIELDS + column + ".", time));
    }
    return columns;
  }

  private static ColumnOptions read(Options options, String prefix, TimeSpec time) {
    return new ColumnOptions(
        sources(options, prefix + "source"),
        TimeOptions.formats(options, prefix + "format", time.zone(), time.locale()),
        options.text(prefix + "null-if").orElse(null),
        options.text(prefix + "default").orElse(null),
        options.flag(prefix + "required").orElse(false),
        options.choice(prefix + "check", List.of(Check.values()), Check::label).orElse(null));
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
