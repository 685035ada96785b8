package io.github.flinkgrok.config;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.flink.annotation.Internal;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;

/**
 * Every option of a spec, by its key without {@code grok.}. An option has no default here if it has
 * none, or if the default depends on other options. docs/options.md is tested against this list.
 */
@Internal
public final class OptionCatalog {
  /** Stands for a column's name in a key. */
  static final String COLUMN = "<column>";

  /** Stands for a pattern's name in a key. */
  static final String NAME = "<NAME>";

  /** Stands for a field's name in a key. */
  static final String FIELD = "<field>";

  /** Stands for all the keys of the steps after the first. */
  static final String OF_LATER_STEP = "step.<n>.<key>";

  /**
   * @param numbered whether {@code key.2}, {@code key.3}, ... continue a list
   */
  record Entry(ConfigOption<?> option, boolean numbered) {}

  private static final List<Entry> ENTRIES = new ArrayList<>();

  static final ConfigOption<String> PATTERN =
      numbered("pattern", "Grok expressions, tried in numeric order.");
  static final ConfigOption<String> REGEX =
      numbered("regex", "Plain regexes, tried in numeric order.");
  static final ConfigOption<String> DISSECT =
      numbered("dissect", "Dissect expressions, tried in numeric order.");
  static final ConfigOption<String> DISSECT_APPEND_SEPARATOR =
      text("dissect.append-separator", "What stands between the parts that + keys append.");
  static final ConfigOption<String> PARSER =
      text("parser", "A format to read, instead of an expression.");
  static final ConfigOption<String> KV_PAIR_SEPARATOR =
      text("kv.pair-separator", "The text between two pairs, instead of white space.");
  static final ConfigOption<String> KV_VALUE_SEPARATOR =
      text("kv.value-separator", "=", "The text between a name and its value.");
  static final ConfigOption<String> KV_PAIR_SEPARATOR_CHARS =
      text("kv.pair-separator-chars", "Characters, each of which separates two pairs.");
  static final ConfigOption<String> KV_VALUE_SEPARATOR_CHARS =
      text(
          "kv.value-separator-chars", "Characters, each of which separates a name from its value.");
  static final ConfigOption<Boolean> KV_BRACKETS =
      flag("kv.brackets", false, "Whether (), [] and <> enclose a value, as quotes do.");
  static final ConfigOption<String> KV_TRIM =
      text("kv.trim", "The characters to drop from both ends of a value.");
  static final ConfigOption<String> KV_BARE_WORDS =
      text("kv.bare-words", "What a word without a value separator is.");
  static final ConfigOption<String> CSV_COLUMN_NAMES =
      text("csv.column-names", "The names of the values, in order.");
  static final ConfigOption<String> CSV_DELIMITER =
      text("csv.delimiter", ",", "The character between two values.");
  static final ConfigOption<String> CSV_QUOTE_CHAR =
      text("csv.quote-char", "\"", "The character around a quoted value.");
  static final ConfigOption<String> CSV_ESCAPE_CHAR =
      text("csv.escape-char", "The character before a quote inside a value.");
  static final ConfigOption<Boolean> CSV_ANY_LENGTH =
      flag("csv.any-length", false, "Whether a row may have fewer or more values than names.");
  static final ConfigOption<String> WHEN =
      text("when", "A condition; if it is false, the step is skipped.");
  static final ConfigOption<String> PREFIX =
      text("prefix", "Goes before the name of each field that the step reads from its source.");
  static final ConfigOption<String> ON_MISS =
      text("on-miss", "reject", "Whether a miss rejects the event, or continues.");
  static final ConfigOption<String> OUTCOME =
      text("outcome", "A field that takes whether the step matched.");
  static final ConfigOption<String> SET =
      text("set." + FIELD, "The field's value, in which %{other} is that of another.");
  static final ConfigOption<String> REMOVE = text("remove", "A list of fields to unset.");
  static final ConfigOption<String> SOURCE =
      text("source", "The field to read, instead of the event's text.");
  static final ConfigOption<Boolean> MATCH_ALL =
      flag("match-all", false, "Apply every expression; one match is a success.");
  static final ConfigOption<Boolean> FULL_MATCH =
      flag("full-match", false, "The expression must cover the whole text.");
  static final ConfigOption<Integer> MAX_EXEC =
      number("max-exec", "How many matches of one expression are taken from one event.");
  static final ConfigOption<String> FIELD_NAME_TEMPLATE =
      text("field-name-template", "Makes a field's name of the text of a _NAME_n group.");
  static final ConfigOption<Boolean> OVERWRITE =
      flag("overwrite", false, "A field that is set again keeps only the last value.");

  /** The options above, which every step has. */
  static final List<Entry> OF_STEP = List.copyOf(ENTRIES);

  static final ConfigOption<String> DEFINITIONS = text("definitions." + NAME, "A named pattern.");
  static final ConfigOption<String> PATTERNS_PATH =
      text("patterns-path", "A list of pattern files or folders.");

  static final ConfigOption<String> NULL_IF = text("null-if", "Text that means NULL.");
  static final ConfigOption<String> DECIMAL_MARK =
      text("decimal-mark", ".", "The character before a number's fraction.");
  static final ConfigOption<String> THOUSANDS_MARK =
      text("thousands-mark", "The character between a number's groups of three digits.");
  static final ConfigOption<String> MAP_FIELDS =
      text("map-fields", "Globs that choose the derived columns and the entries of _fields.");
  static final ConfigOption<String> FIELD_SOURCE =
      text(ofColumn("source"), "The fields that fill the column.");
  static final ConfigOption<String> FIELD_FORMAT =
      numbered(ofColumn("format"), "Time formats, of which the first that fits is used.");
  static final ConfigOption<String> FIELD_NULL_IF =
      text(ofColumn("null-if"), "Replaces null-if for this column.");
  static final ConfigOption<String> FIELD_DEFAULT =
      text(ofColumn("default"), "The value in place of NULL.");
  static final ConfigOption<Boolean> FIELD_REQUIRED =
      flag(ofColumn("required"), false, "NULL makes the event a reject.");
  static final ConfigOption<String> FIELD_CHECK =
      text(ofColumn("check"), "A kind of value that Flink has no type for, such as uuid.");
  static final ConfigOption<String> FIELD_ON_ERROR =
      text(
          ofColumn("on-error"),
          "reject",
          "Whether a bad value rejects the event, or becomes NULL.");
  static final ConfigOption<Boolean> FIELD_UNQUOTE =
      flag(ofColumn("unquote"), false, "Drop surrounding quotes, and resolve backslash escapes.");
  static final ConfigOption<Boolean> FIELD_KEEP_ON_REJECT =
      flag(ofColumn("keep-on-reject"), false, "A reject's row has this column too.");

  static final ConfigOption<String> TIMEZONE =
      text("timezone", "UTC", "The zone of times that have none.");
  static final ConfigOption<String> LOCALE =
      text("locale", "en", "The language of month and weekday names.");
  static final ConfigOption<String> TIME_REFERENCE =
      text("time.reference", "The instant that gives times without a year their year.");
  static final ConfigOption<String> TIME_SOURCE =
      text("time.source", "The fields in which _time is looked for.");
  static final ConfigOption<String> TIME_ANCHOR =
      text("time.anchor", "A regex; the search for _time starts where its match ends.");
  static final ConfigOption<String> TIME_FORMAT = numbered("time.format", "The formats of _time.");
  static final ConfigOption<Integer> TIME_SCAN_BYTES =
      number("time.scan-bytes", 150, "How far into the text _time may start.");
  static final ConfigOption<String> TIME_EARLIEST =
      text("time.earliest", "A _time before this instant or distance is NULL.");
  static final ConfigOption<String> TIME_LATEST =
      text("time.latest", "A _time after this instant or distance is NULL.");

  static final ConfigOption<Integer> MAX_ERRORS =
      number("max-errors", "How many rejects are tolerated; -1 for any number.");
  static final ConfigOption<Duration> MAX_ERRORS_INTERVAL =
      add(
          ConfigOptions.key("max-errors.interval").durationType().noDefaultValue(),
          "How often the count of rejects starts again.");

  static final ConfigOption<String> CHARSET = text("charset", "UTF-8", "The input's charset.");
  static final ConfigOption<String> INVALID_BYTES =
      text("invalid-bytes", "reject", "Whether invalid bytes are rejected or replaced.");
  static final ConfigOption<Boolean> STRIP_ANSI =
      flag("strip-ansi", false, "Remove terminal colour codes before breaking.");
  static final ConfigOption<String> MAX_EVENT_BYTES =
      text("max-event-bytes", "A longer event is cut into pieces, each a reject.");
  static final ConfigOption<String> ENVELOPE =
      text("envelope", "none", "What wraps each line of the log.");
  static final ConfigOption<String> ENVELOPE_TEXT =
      text("envelope.text", "For the json envelope: the key that holds the log's line.");
  static final ConfigOption<String> ENVELOPE_KEY =
      text("envelope.key", "For the json envelope: the keys that tell its sources apart.");
  static final ConfigOption<String> BREAKER = text("breaker", "How input is cut into events.");
  static final ConfigOption<String> BREAKER_REGEX =
      text("breaker.regex", "For regex: break at each match, and drop it.");
  static final ConfigOption<String> BREAKER_STARTS_WITH =
      text("breaker.starts-with", "For starts-with: the grok expression that starts an event.");
  static final ConfigOption<String> BREAKER_ARRAY_FIELD =
      text("breaker.array-field", "For json-array: the dotted name of the array.");
  static final ConfigOption<Boolean> BREAKER_EXTRACT_ALL =
      flag("breaker.extract-all", true, "For json-array: whether an element's keys are fields.");
  static final ConfigOption<String> BREAKER_PARENT_FIELDS_TO_COPY =
      text("breaker.parent-fields-to-copy", "For json-array: top-level keys that events get.");
  static final ConfigOption<String> BREAKER_DELIMITER =
      text("breaker.delimiter", "For csv: the character between two values.");
  static final ConfigOption<String> BREAKER_QUOTE_CHAR =
      text("breaker.quote-char", "\"", "For csv: the character around a quoted value.");
  static final ConfigOption<String> BREAKER_ESCAPE_CHAR =
      text("breaker.escape-char", "For csv: the character before a quote inside a value.");
  static final ConfigOption<String> BREAKER_COLUMN_NAMES =
      text("breaker.column-names", "For csv without a header: a list of names.");
  static final ConfigOption<String> BREAKER_HEADER_LINE_REGEX =
      text("breaker.header-line-regex", "^#", "For header: the lines that are no events.");
  static final ConfigOption<String> BREAKER_FIELDS_LINE_REGEX =
      text(
          "breaker.fields-line-regex",
          "^#[Ff]ields:?\\s+(.*)",
          "For header: the line whose first group names the fields.");
  static final ConfigOption<String> BREAKER_DELIMITER_REGEX =
      text("breaker.delimiter-regex", "For header: what stands between two values.");
  static final ConfigOption<String> BREAKER_NULL_FIELD_VAL =
      text("breaker.null-field-val", "-", "For header: the value that means NULL.");
  static final ConfigOption<Boolean> BREAKER_CLEAN_FIELDS =
      flag("breaker.clean-fields", true, "For header: names keep only letters, digits and _.");
  static final ConfigOption<String> BREAKER_TIME_FIELD =
      text("breaker.time-field", "The breaker's field that holds _time.");
  static final ConfigOption<String> BREAKER_RULES_PATH =
      text("breaker.rules-path", "A file of Cribl rule sets.");
  static final ConfigOption<String> BREAKER_RULE_SETS =
      text("breaker.rule-sets", "The ids of the rule sets to try, in order.");
  static final ConfigOption<String> BREAKER_RULE_FIELDS =
      text("breaker.rule-fields", "Fields that the rules' conditions see besides _raw and source.");
  static final ConfigOption<Duration> BREAKER_FLUSH_TIMEOUT =
      add(
          ConfigOptions.key("breaker.flush-timeout")
              .durationType()
              .defaultValue(Duration.ofSeconds(10)),
          "The silence after which a pending event is emitted.");

  private OptionCatalog() {}

  /** The first word of every key, such as {@code pattern} and {@code fields}. */
  public static Set<String> keyStems() {
    return ValidKeys.templates().stream()
        .map(key -> key.split("\\.", 2)[0])
        .collect(toUnmodifiableSet());
  }

  static List<Entry> entries() {
    return Collections.unmodifiableList(ENTRIES);
  }

  private static String ofColumn(String setting) {
    return "fields." + COLUMN + "." + setting;
  }

  private static ConfigOption<String> text(String key, String description) {
    return add(ConfigOptions.key(key).stringType().noDefaultValue(), description);
  }

  private static ConfigOption<String> text(String key, String byDefault, String description) {
    return add(ConfigOptions.key(key).stringType().defaultValue(byDefault), description);
  }

  private static ConfigOption<Boolean> flag(String key, boolean byDefault, String description) {
    return add(ConfigOptions.key(key).booleanType().defaultValue(byDefault), description);
  }

  private static ConfigOption<Integer> number(String key, String description) {
    return add(ConfigOptions.key(key).intType().noDefaultValue(), description);
  }

  private static ConfigOption<Integer> number(String key, int byDefault, String description) {
    return add(ConfigOptions.key(key).intType().defaultValue(byDefault), description);
  }

  private static ConfigOption<String> numbered(String key, String description) {
    ConfigOption<String> option =
        ConfigOptions.key(key).stringType().noDefaultValue().withDescription(description);
    ENTRIES.add(new Entry(option, true));
    return option;
  }

  private static <T> ConfigOption<T> add(ConfigOption<T> bare, String description) {
    ConfigOption<T> option = bare.withDescription(description);
    ENTRIES.add(new Entry(option, false));
    return option;
  }
}
