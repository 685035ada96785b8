package io.github.flinkgrok.config;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.breaker.Envelope;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.parse.BareWords;
import io.github.flinkgrok.parse.Check;
import io.github.flinkgrok.parse.ParserType;
import io.github.flinkgrok.parse.plan.StepSpec;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.apache.flink.annotation.PublicEvolving;

/**
 * Builds a {@link GrokSpec}. Each method sets the option of its name, which docs/options.md
 * explains, and {@link #build} checks them all as it would in SQL.
 */
@PublicEvolving
public final class GrokSpecBuilder {
  private final Map<String, String> options = new HashMap<>();

  /** Begins the keys of the current step. */
  private String step = "";

  GrokSpecBuilder() {}

  /**
   * Unless a breaker is set, each input is one event.
   *
   * @throws SpecException if a value is bad, or two options contradict each other
   */
  public GrokSpec build() {
    return GrokSpec.fromOptions(options, BreakerType.NONE);
  }

  /** Sets any option, by its key with {@code grok.}. */
  public GrokSpecBuilder option(String key, String value) {
    options.put(key, value);
    return this;
  }

  /**
   * Turns to a step. The methods from {@link #pattern} to {@link #overwrite} then set its options,
   * and until the first call those of step 1. Steps run in numeric order.
   *
   * <pre>{@code
   * builder.parser(SYSLOG).step(2).when("appname == 'firewall'").source("message").parser(KV)
   * }</pre>
   */
  public GrokSpecBuilder step(int number) {
    if (number < 1) {
      throw new SpecException("Steps are numbered from 1, so there is no step " + number + ".");
    }
    step = StepSpec.keyPrefix(number);
    return this;
  }

  /** Adds a grok expression, to be tried after those added before. */
  public GrokSpecBuilder pattern(String expression) {
    return add(step + "pattern", expression);
  }

  /** Adds a regex, to be tried after those added before. */
  public GrokSpecBuilder regex(String expression) {
    return add(step + "regex", expression);
  }

  /** Adds a dissect expression, to be tried after those added before. */
  public GrokSpecBuilder dissect(String expression) {
    return add(step + "dissect", expression);
  }

  public GrokSpecBuilder dissectAppendSeparator(String separator) {
    return set(step + "dissect.append-separator", separator);
  }

  public GrokSpecBuilder parser(ParserType parser) {
    return set(step + "parser", parser.label());
  }

  public GrokSpecBuilder kvPairSeparator(String separator) {
    return set(step + "kv.pair-separator", separator);
  }

  public GrokSpecBuilder kvValueSeparator(String separator) {
    return set(step + "kv.value-separator", separator);
  }

  public GrokSpecBuilder kvPairSeparatorChars(String characters) {
    return set(step + "kv.pair-separator-chars", characters);
  }

  public GrokSpecBuilder kvValueSeparatorChars(String characters) {
    return set(step + "kv.value-separator-chars", characters);
  }

  public GrokSpecBuilder kvBrackets(boolean brackets) {
    return set(step + "kv.brackets", brackets);
  }

  public GrokSpecBuilder kvTrim(String characters) {
    return set(step + "kv.trim", characters);
  }

  public GrokSpecBuilder kvBareWords(BareWords meaning) {
    return set(step + "kv.bare-words", meaning.label());
  }

  public GrokSpecBuilder csvColumnNames(String... names) {
    return list(step + "csv.column-names", names);
  }

  public GrokSpecBuilder csvDelimiter(char delimiter) {
    return set(step + "csv.delimiter", delimiter);
  }

  public GrokSpecBuilder csvQuoteChar(char quote) {
    return set(step + "csv.quote-char", quote);
  }

  public GrokSpecBuilder csvEscapeChar(char escape) {
    return set(step + "csv.escape-char", escape);
  }

  public GrokSpecBuilder csvAnyLength(boolean anyLength) {
    return set(step + "csv.any-length", anyLength);
  }

  /** The step is skipped unless the condition holds. */
  public GrokSpecBuilder when(String condition) {
    return set(step + "when", condition);
  }

  public GrokSpecBuilder prefix(String prefix) {
    return set(step + "prefix", prefix);
  }

  /** Whether an event that the step misses goes on, instead of being a reject. */
  public GrokSpecBuilder continueOnMiss(boolean goOn) {
    return set(step + "on-miss", goOn ? "continue" : "reject");
  }

  /** Names a field that takes whether the step matched. */
  public GrokSpecBuilder outcome(String field) {
    return set(step + "outcome", field);
  }

  /** Sets a field to a text, in which {@code %{other}} is the value of another. */
  public GrokSpecBuilder setField(String field, String template) {
    return set(step + "set." + field, template);
  }

  public GrokSpecBuilder removeFields(String... fields) {
    return list(step + "remove", fields);
  }

  public GrokSpecBuilder source(String field) {
    return set(step + "source", field);
  }

  public GrokSpecBuilder matchAll(boolean matchAll) {
    return set(step + "match-all", matchAll);
  }

  public GrokSpecBuilder fullMatch(boolean fullMatch) {
    return set(step + "full-match", fullMatch);
  }

  public GrokSpecBuilder maxExec(int matches) {
    return set(step + "max-exec", matches);
  }

  public GrokSpecBuilder fieldNameTemplate(String template) {
    return set(step + "field-name-template", template);
  }

  public GrokSpecBuilder overwrite(boolean overwrite) {
    return set(step + "overwrite", overwrite);
  }

  public GrokSpecBuilder definition(String name, String pattern) {
    return set("definitions." + name, pattern);
  }

  public GrokSpecBuilder patternsPath(String... filesOrFolders) {
    return list("patterns-path", filesOrFolders);
  }

  public GrokSpecBuilder nullIf(String text) {
    return set("null-if", text);
  }

  /** The character before a number's fraction, such as the comma of {@code 12,5}. */
  public GrokSpecBuilder decimalMark(char mark) {
    return set("decimal-mark", mark);
  }

  /** The character between groups of three digits, such as the point of {@code 1.300,25}. */
  public GrokSpecBuilder thousandsMark(char mark) {
    return set("thousands-mark", mark);
  }

  public GrokSpecBuilder timezone(ZoneId zone) {
    return set("timezone", zone.getId());
  }

  public GrokSpecBuilder locale(Locale locale) {
    return set("locale", locale.toLanguageTag());
  }

  public GrokSpecBuilder fieldSource(String column, String... fields) {
    return list("fields." + column + ".source", fields);
  }

  /** Adds a time format for a column, to be tried after those added before. */
  public GrokSpecBuilder fieldFormat(String column, String format) {
    return add("fields." + column + ".format", format);
  }

  public GrokSpecBuilder fieldNullIf(String column, String text) {
    return set("fields." + column + ".null-if", text);
  }

  public GrokSpecBuilder fieldDefault(String column, String text) {
    return set("fields." + column + ".default", text);
  }

  public GrokSpecBuilder fieldRequired(String column, boolean required) {
    return set("fields." + column + ".required", required);
  }

  public GrokSpecBuilder fieldCheck(String column, Check check) {
    return set("fields." + column + ".check", check.label());
  }

  /** Whether a bad value becomes NULL, instead of making its event a reject. */
  public GrokSpecBuilder fieldNullOnError(String column, boolean nullOnError) {
    return set("fields." + column + ".on-error", nullOnError ? "null" : "reject");
  }

  public GrokSpecBuilder fieldUnquote(String column, boolean unquote) {
    return set("fields." + column + ".unquote", unquote);
  }

  public GrokSpecBuilder fieldKeepOnReject(String column, boolean keep) {
    return set("fields." + column + ".keep-on-reject", keep);
  }

  public GrokSpecBuilder mapFields(String... globs) {
    return list("map-fields", globs);
  }

  /** How many rejects are tolerated; -1 for any number. */
  public GrokSpecBuilder maxErrors(int rejects) {
    return set("max-errors", rejects);
  }

  public GrokSpecBuilder maxErrorsInterval(Duration interval) {
    return set("max-errors.interval", interval.toMillis() + " ms");
  }

  public GrokSpecBuilder timeReference(Instant reference) {
    return set("time.reference", reference);
  }

  public GrokSpecBuilder timeSource(String... fields) {
    return list("time.source", fields);
  }

  public GrokSpecBuilder timeAnchor(String regex) {
    return set("time.anchor", regex);
  }

  /** Adds a format for {@code _time}, to be tried after those added before. */
  public GrokSpecBuilder timeFormat(String format) {
    return add("time.format", format);
  }

  public GrokSpecBuilder timeScanBytes(int bytes) {
    return set("time.scan-bytes", bytes);
  }

  public GrokSpecBuilder timeEarliest(Instant earliest) {
    return set("time.earliest", earliest);
  }

  /** A bound that counts from the reference time, so a negative one lies before it. */
  public GrokSpecBuilder timeEarliest(Duration fromReference) {
    return set("time.earliest", signed(fromReference));
  }

  public GrokSpecBuilder timeLatest(Instant latest) {
    return set("time.latest", latest);
  }

  /** A bound that counts from the reference time. */
  public GrokSpecBuilder timeLatest(Duration fromReference) {
    return set("time.latest", signed(fromReference));
  }

  public GrokSpecBuilder charset(Charset charset) {
    return set("charset", charset.name());
  }

  /** Whether invalid bytes become U+FFFD, instead of making their event a reject. */
  public GrokSpecBuilder replaceInvalidBytes(boolean replace) {
    return set("invalid-bytes", replace ? "replace" : "reject");
  }

  public GrokSpecBuilder stripAnsi(boolean strip) {
    return set("strip-ansi", strip);
  }

  public GrokSpecBuilder breaker(BreakerType breaker) {
    return set("breaker", breaker.label());
  }

  public GrokSpecBuilder envelope(Envelope envelope) {
    return set("envelope", envelope.label());
  }

  /** For the json envelope: the key that holds the log's line. */
  public GrokSpecBuilder envelopeText(String key) {
    return set("envelope.text", key);
  }

  /** For the json envelope: each distinct value of these keys has its own breaker. */
  public GrokSpecBuilder envelopeKey(String... keys) {
    return list("envelope.key", keys);
  }

  /** Chooses the regex breaker, which breaks at each match and drops it. */
  public GrokSpecBuilder breakerRegex(String regex) {
    return breaker(BreakerType.REGEX).set("breaker.regex", regex);
  }

  /**
   * Chooses the starts-with breaker: a line that begins with the grok expression starts an event.
   */
  public GrokSpecBuilder breakerStartsWith(String expression) {
    return breaker(BreakerType.STARTS_WITH).set("breaker.starts-with", expression);
  }

  public GrokSpecBuilder breakerRulesPath(String path) {
    return set("breaker.rules-path", path);
  }

  public GrokSpecBuilder breakerRuleSets(String... ids) {
    return list("breaker.rule-sets", ids);
  }

  /** Fields that the rules' conditions see besides {@code _raw} and {@code source}. */
  public GrokSpecBuilder breakerRuleFields(Map<String, String> fields) {
    return list(
        "breaker.rule-fields",
        new TreeMap<>(fields)
            .entrySet().stream()
                .map(each -> each.getKey() + "=" + each.getValue())
                .toArray(String[]::new));
  }

  public GrokSpecBuilder breakerHeaderLineRegex(String regex) {
    return set("breaker.header-line-regex", regex);
  }

  public GrokSpecBuilder breakerFieldsLineRegex(String regex) {
    return set("breaker.fields-line-regex", regex);
  }

  public GrokSpecBuilder breakerDelimiterRegex(String regex) {
    return set("breaker.delimiter-regex", regex);
  }

  public GrokSpecBuilder breakerNullFieldVal(String text) {
    return set("breaker.null-field-val", text);
  }

  public GrokSpecBuilder breakerCleanFields(boolean clean) {
    return set("breaker.clean-fields", clean);
  }

  public GrokSpecBuilder breakerArrayField(String dottedName) {
    return set("breaker.array-field", dottedName);
  }

  public GrokSpecBuilder breakerExtractAll(boolean extractAll) {
    return set("breaker.extract-all", extractAll);
  }

  public GrokSpecBuilder breakerParentFieldsToCopy(String... globs) {
    return list("breaker.parent-fields-to-copy", globs);
  }

  public GrokSpecBuilder breakerDelimiter(char delimiter) {
    return set("breaker.delimiter", delimiter);
  }

  public GrokSpecBuilder breakerQuoteChar(char quote) {
    return set("breaker.quote-char", quote);
  }

  public GrokSpecBuilder breakerEscapeChar(char escape) {
    return set("breaker.escape-char", escape);
  }

  public GrokSpecBuilder breakerColumnNames(String... names) {
    return list("breaker.column-names", names);
  }

  public GrokSpecBuilder breakerTimeField(String field) {
    return set("breaker.time-field", field);
  }

  public GrokSpecBuilder breakerFlushTimeout(Duration timeout) {
    return set("breaker.flush-timeout", timeout.toMillis() + " ms");
  }

  public GrokSpecBuilder maxEventBytes(int bytes) {
    return set("max-event-bytes", bytes);
  }

  private GrokSpecBuilder set(String key, Object value) {
    return option(Options.PREFIX + key, value.toString());
  }

  private GrokSpecBuilder list(String key, String... items) {
    for (String item : items) {
      if (item.contains(",")) {
        throw new SpecException(
            "Option %s cannot hold the item %s, because commas divide its items."
                .formatted(quote(Options.PREFIX + key), quote(item)));
      }
    }
    return set(key, String.join(",", items));
  }

  private GrokSpecBuilder add(String key, String value) {
    String free = key;
    for (int number = 2; options.containsKey(Options.PREFIX + free); number++) {
      free = key + "." + number;
    }
    return set(free, value);
  }

  private static String signed(Duration duration) {
    return (duration.isNegative() ? "" : "+") + duration.toMillis() + "ms";
  }
}
