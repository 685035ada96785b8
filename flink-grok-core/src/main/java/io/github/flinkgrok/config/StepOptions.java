package io.github.flinkgrok.config;

import static io.github.flinkgrok.config.OptionCatalog.DISSECT;
import static io.github.flinkgrok.config.OptionCatalog.DISSECT_APPEND_SEPARATOR;
import static io.github.flinkgrok.config.OptionCatalog.FIELD_NAME_TEMPLATE;
import static io.github.flinkgrok.config.OptionCatalog.FULL_MATCH;
import static io.github.flinkgrok.config.OptionCatalog.MATCH_ALL;
import static io.github.flinkgrok.config.OptionCatalog.MAX_EXEC;
import static io.github.flinkgrok.config.OptionCatalog.ON_MISS;
import static io.github.flinkgrok.config.OptionCatalog.OUTCOME;
import static io.github.flinkgrok.config.OptionCatalog.OVERWRITE;
import static io.github.flinkgrok.config.OptionCatalog.PARSER;
import static io.github.flinkgrok.config.OptionCatalog.PATTERN;
import static io.github.flinkgrok.config.OptionCatalog.PREFIX;
import static io.github.flinkgrok.config.OptionCatalog.REGEX;
import static io.github.flinkgrok.config.OptionCatalog.REMOVE;
import static io.github.flinkgrok.config.OptionCatalog.SOURCE;
import static io.github.flinkgrok.config.OptionCatalog.WHEN;

import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.parse.plan.ExpressionList;
import io.github.flinkgrok.parse.plan.FieldTemplate;
import io.github.flinkgrok.parse.plan.ReservedColumn;
import io.github.flinkgrok.parse.plan.StepSpec;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.configuration.ConfigOption;

/** Reads the options of one step. */
final class StepOptions {
  private static final String SET = "set.";
  private static final String A_FIELD = "the name of a field";

  private final Options options;
  private final int number;

  StepOptions(Options all, int number) {
    this.options = all.ofStep(number);
    this.number = number;
  }

  /**
   * Empty for a step 1 that has no options.
   *
   * @param overwrite what {@code overwrite} is unless this step sets it
   */
  Optional<StepSpec> read(PatternLibrary library, boolean overwrite) {
    refuseTwoReaders();
    StepSpec step =
        new StepSpec(
            number,
            options.parsed(WHEN.key(), "a condition", JsExpression::filter).orElse(null),
            assignments(),
            FieldOptions.sources(options, REMOVE.key()),
            options
                .parsed(SOURCE.key(), A_FIELD, FieldOptions::fieldName)
                .filter(field -> !field.equals(ReservedColumn.RAW.label))
                .orElse(null),
            expressions(library),
            ParserOptions.read(options).orElse(null),
            options.text(PREFIX.key()).orElse(""),
            options.flag(OVERWRITE.key()).orElse(overwrite),
            options
                .choice(ON_MISS.key(), List.of(false, true), on -> on ? "continue" : "reject")
                .orElse(false),
            options.parsed(OUTCOME.key(), A_FIELD, FieldOptions::fieldName).orElse(null));
    refuseUnusedOptions(step);
    return Optional.of(step).filter(StepOptions::doesSomething);
  }

  private static boolean doesSomething(StepSpec step) {
    return step.readsText() || !step.set().isEmpty() || !step.remove().isEmpty();
  }

  private void refuseTwoReaders() {
    List<String> keys =
        Stream.of(PATTERN, REGEX, DISSECT, PARSER)
            .flatMap(option -> options.numberedKeys(option.key()).stream().limit(1))
            .map(options::written)
            .toList();
    if (keys.size() > 1) {
      throw Options.contradiction(
          keys.get(0), keys.get(1), "a step has only one of pattern, regex, dissect and parser");
    }
  }

  private Map<String, FieldTemplate> assignments() {
    Map<String, FieldTemplate> fields = new LinkedHashMap<>();
    for (String key : options.keysStartingWith(SET)) {
      fields.put(
          Capture.dotted(key.substring(SET.length())),
          FieldTemplate.parse(options.text(key).orElseThrow()));
    }
    return fields;
  }

  private ExpressionList expressions(PatternLibrary library) {
    boolean fullMatch = options.get(FULL_MATCH);
    Optional<Integer> maxExec = options.number(MAX_EXEC.key(), 1);
    List<String> dissects = options.numberedKeys(DISSECT.key());
    if ((fullMatch || !dissects.isEmpty()) && maxExec.orElse(1) > 1) {
      throw Options.contradiction(
          options.written(fullMatch ? FULL_MATCH.key() : dissects.get(0)),
          options.written(MAX_EXEC.key()),
          "such an expression matches a text only once");
    }
    List<ExpressionSpec> specs = new ArrayList<>();
    for (Dialect dialect : Dialect.values()) {
      ConfigOption<String> option =
          switch (dialect) {
            case GROK -> PATTERN;
            case REGEX -> REGEX;
            case DISSECT -> DISSECT;
          };
      Extent extent =
          fullMatch ? Extent.WHOLE : dialect == Dialect.DISSECT ? Extent.PREFIX : Extent.ANYWHERE;
      for (String key : options.numberedKeys(option.key())) {
        specs.add(
            ExtractionOptions.expression(options, key, dialect, library, extent).orElseThrow());
      }
    }
    return new ExpressionList(
        List.copyOf(specs),
        options.get(MATCH_ALL),
        fullMatch ? Integer.valueOf(1) : maxExec.orElse(null),
        options
            .parsed(
                FIELD_NAME_TEMPLATE.key(),
                "a text that holds ${name}, such as '${name}_XX'",
                StepOptions::template)
            .orElse(null),
        options.text(DISSECT_APPEND_SEPARATOR.key()).orElse(""));
  }

  private static String template(String text) {
    if (!text.contains(ExpressionList.NAME_PLACEHOLDER)
        || text.replace(ExpressionList.NAME_PLACEHOLDER, "").contains("${")) {
      throw new IllegalArgumentException("not a template");
    }
    return text;
  }

  /** Fails on an option that has no effect without another. */
  private void refuseUnusedOptions(StepSpec step) {
    if (options.isSet(DISSECT_APPEND_SEPARATOR) && !step.expressions().isOf(Dialect.DISSECT)) {
      throw options.refusal(DISSECT_APPEND_SEPARATOR.key(), "needs " + name(DISSECT) + ".");
    }
    for (ConfigOption<?> option : List.of(MATCH_ALL, FULL_MATCH, MAX_EXEC, FIELD_NAME_TEMPLATE)) {
      boolean isOn = !options.text(option.key()).orElse("false").strip().equalsIgnoreCase("false");
      if (isOn && step.expressions().specs().isEmpty()) {
        throw options.refusal(
            option.key(),
            "needs an expression: set %s or %s.".formatted(name(PATTERN), name(REGEX)));
      }
    }
    for (ConfigOption<?> option : List.of(SOURCE, PREFIX, ON_MISS, OUTCOME)) {
      if (options.isSet(option) && !step.readsText()) {
        throw needsExpression(option.key());
      }
    }
    if (!doesSomething(step) && (number > 1 || options.isSet(WHEN))) {
      throw needsExpression(options.isSet(WHEN) ? WHEN.key() : options.keysStartingWith("").get(0));
    }
  }

  SpecException needsExpression(String key) {
    return options.refusal(
        key,
        "needs an expression or a parser: set %s, %s, %s or %s."
            .formatted(name(PATTERN), name(REGEX), name(DISSECT), name(PARSER)));
  }

  private String name(ConfigOption<?> option) {
    return Messages.quote(Options.PREFIX + options.written(option.key()));
  }
}
