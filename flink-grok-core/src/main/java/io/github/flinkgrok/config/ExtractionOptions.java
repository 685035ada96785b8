package io.github.flinkgrok.config;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.parse.plan.ExtractionSpec;
import io.github.flinkgrok.parse.plan.StepSpec;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** Reads the options that say how fields are taken from an event. */
final class ExtractionOptions {
  private static final String DEFINITIONS = "definitions.";
  private static final int MAX_STEPS = 500;

  private ExtractionOptions() {}

  /** The built-in patterns, shadowed by the files', shadowed by the definitions. */
  static PatternLibrary library(Options options) {
    PatternLibrary library = PatternLibrary.builtIn();
    for (String path :
        options.list(OptionCatalog.PATTERNS_PATH.key(), "files or folders").orElse(List.of())) {
      library = PatternFiles.addTo(library, path);
    }
    Map<String, String> definitions = new LinkedHashMap<>();

    for (String key : options.keysStartingWith(DEFINITIONS)) {
      definitions.put(key.substring(DEFINITIONS.length()), options.text(key).orElseThrow());
    }
    return library.withDefinitions(definitions);
  }

  static ExtractionSpec read(Options options, PatternLibrary library) {
    SortedSet<Integer> numbers = new TreeSet<>(List.of(1));
    options.all().keySet().forEach(key -> numbers.add(ValidKeys.step(key)));
    if (numbers.size() > MAX_STEPS) {
      throw new SpecException(
          "A spec may have at most %s steps, and this one has %s."
              .formatted(MAX_STEPS, numbers.size()));
    }
    boolean overwrite = options.get(OptionCatalog.OVERWRITE);
    List<StepSpec> steps = new ArrayList<>();
    for (int number : numbers) {
      new StepOptions(options, number).read(library, overwrite).ifPresent(steps::add);
    }
    if (overwrite && steps.isEmpty()) {
      throw new StepOptions(options, 1).needsExpression(OptionCatalog.OVERWRITE.key());
    }
    return new ExtractionSpec(
        List.copyOf(steps), options.list(OptionCatalog.MAP_FIELDS.key(), "globs").orElse(null));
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
}
