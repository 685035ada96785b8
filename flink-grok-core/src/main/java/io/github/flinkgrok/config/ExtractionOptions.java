package io.github.flinkgrok.config;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.parse.plan.ExtractionSpec;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads the options that say how fields are taken from an event. */
final class ExtractionOptions {
  private static final String DEFINITIONS = "definitions.";
  private static final String EVENT_TEXT = "_raw";

  private ExtractionOptions() {}

  /** The built-in patterns, shadowed by the files', shadowed by the definitions. */
  static PatternLibrary library(Options options) {
    PatternLibrary library = PatternLibrary.builtIn();
    for (String path : options.list("patterns-path", "files or folders").orElse(List.of())) {
      library = PatternFiles.addTo(library, path);
    }
    Map<String, String> definitions = new LinkedHashMap<>();

    for (String key : options.keysStartingWith(DEFINITIONS)) {
      definitions.put(key.substring(DEFINITIONS.length()), options.text(key).orElseThrow());
    }
    return library.withDefinitions(definitions);
  }

  static ExtractionSpec read(Options options, PatternLibrary library) {
    List<String> patterns = options.numberedKeys("pattern");
    List<String> regexes = options.numberedKeys("regex");
    if (!patterns.isEmpty() && !regexes.isEmpty()) {
      throw Options.contradiction(
          patterns.get(0), regexes.get(0), "a spec has grok expressions or regexes, not both");
    }
    Dialect dialect = regexes.isEmpty() ? Dialect.GROK : Dialect.REGEX;
    boolean fullMatch = options.flag("full-match").orElse(false);
    Optional<Integer> maxExec = options.number("max-exec", 1);
    if (fullMatch && maxExec.orElse(1) > 1) {
      throw Options.contradiction(
          "full-match", "max-exec", "an expression covers an event only once");
    }
    Extent extent = fullMatch ? Extent.WHOLE : Extent.ANYWHERE;
    List<ExpressionSpec> expressions =
        (regexes.isEmpty() ? patterns : regexes)
            .stream()
                .map(key -> expression(options, key, dialect, library, extent).orElseThrow())
                .toList();
    return new ExtractionSpec(
        dialect,
        expressions,
        options
            .parsed("source", "the name of a field", FieldOptions::fieldName)
            .filter(field -> !field.equals(EVENT_TEXT))
            .orElse(null),
        options.flag("match-all").orElse(false),
        fullMatch ? Integer.valueOf(1) : maxExec.orElse(null),
        options
            .parsed(
                "field-name-template",
                "a text that holds ${name}, such as '${name}_XX'",
                ExtractionOptions::template)
            .orElse(null),
        options.flag("overwrite").orElse(false),
        options.list("map-fields", "globs").orElse(null));
  }

  static Optional<ExpressionSpec> expression(
      Options options, String key, Dialect dialect, PatternLibrary library, Extent extent) {
    return options.parsed(
        key,
        "an expression",
        source -> {
          if (source.isEmpty()) {
            throw new SpecException("The expression is empty.");
          }
          return ExpressionSpec.of(dialect, source, library, extent);
        });
  }

  /** Fails on an option that only means something beside an expression, where there is none. */
  static void refuseIdleOptions(Options options, ExtractionSpec spec) {
    for (String key : List.of("source", "match-all", "full-match", "max-exec", "overwrite")) {
      String value = options.text(key).orElse("false").strip();
      if (spec.expressions().isEmpty() && !value.equalsIgnoreCase("false")) {
        throw new SpecException(
            "Option 'grok.%s' needs an expression: set 'grok.pattern' or 'grok.regex'."
                .formatted(key));
      }
    }
  }

  private static String template(String text) {
    if (!text.contains(ExtractionSpec.NAME_PLACEHOLDER)
        || text.replace(ExtractionSpec.NAME_PLACEHOLDER, "").contains("${")) {
      throw new IllegalArgumentException("not a template");
    }
    return text;
  }
}
