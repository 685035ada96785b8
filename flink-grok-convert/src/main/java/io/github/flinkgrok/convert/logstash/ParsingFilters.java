package io.github.flinkgrok.convert.logstash;

import static io.github.flinkgrok.convert.logstash.LogstashEvent.DECORATIONS;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.flow.Flow.ParseResult;
import io.github.flinkgrok.convert.flow.Guard;
import io.github.flinkgrok.convert.flow.Kind;
import io.github.flinkgrok.convert.flow.TableStep;
import io.github.flinkgrok.convert.flow.Term;
import io.github.flinkgrok.convert.script.SourceTable;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.event.SpecException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType.RowField;

/** The filters that parse a field: each becomes a step. */
record ParsingFilters(LogstashEvent event, SourceTable table) {
  /** What Logstash passes over at a token's end: spaces, and any type but int and float. */
  private static final Pattern IGNORED_END =
      Pattern.compile("(%\\{\\w++(?::[^:}= ]++(?::(?:int|float)\\b)?+)?+)(?::\\w++)?+ *+}");

  /** A field that dissect appends to, with the text before it. */
  private static final Pattern APPENDED = Pattern.compile("}([^}]*?)%\\{\\+");

  ParseResult grok(Plugin plugin) {
    plugin.allowOnly(
        DECORATIONS,
        "match",
        "overwrite",
        "break_on_match",
        "pattern_definitions",
        "patterns_dir",
        "target",
        "tag_on_failure",
        "keep_empty_captures",
        "named_captures_only",
        "tag_on_timeout",
        "timeout_millis",
        "timeout_scope");
    if (!plugin.flag("named_captures_only", true)) {
      throw plugin
          .lineOf("named_captures_only")
          .refuse("Tokens without a name are never captured", "Name them");
    }
    if (plugin.text("ecs_compatibility", "").startsWith("v")
        && !table.patternOptions().containsKey("grok.patterns-path")) {
      throw plugin
          .lineOf("ecs_compatibility")
          .refuse(
              "The built-in patterns have the legacy names, not ECS's",
              "Name Logstash's ecs-v1 folder with --patterns");
    }
    for (Plugin.Pair definition : plugin.pairs("pattern_definitions")) {
      table.sharedOption(definition.line(), "definitions." + definition.key(), definition.value());
    }
    Map<String, List<Plugin.Pair>> bySource = new LinkedHashMap<>();
    for (Plugin.Pair pair : plugin.pairs("match")) {
      bySource.computeIfAbsent(LogstashEvent.name(pair.key()), key -> new ArrayList<>()).add(pair);
    }
    boolean firstOnly = plugin.flag("break_on_match", true);
    List<Guard> matched = new ArrayList<>();
    bySource.forEach(
        (source, pairs) ->
            event.flow.when(
                firstOnly ? Guard.not(Guard.or(matched)) : Guard.ALWAYS,
                () -> matched.add(parse(grokStep(plugin, pairs, firstOnly), source).matched())));
    // A missing field is a failure too.
    return new ParseResult(Guard.or(matched), Guard.not(Guard.or(matched)));
  }

  private TableStep grokStep(Plugin plugin, List<Plugin.Pair> pairs, boolean firstOnly) {
    Line line = pairs.get(0).line();
    List<String> patterns = pairs.stream().flatMap(pair -> pair.values().stream()).toList();
    if (patterns.isEmpty()) {
      throw line.refuse("'match' has no pattern", "Add one");
    }
    TableStep step = new TableStep(line);
    for (int i = 0; i < patterns.size(); i++) {
      String pattern = IGNORED_END.matcher(patterns.get(i)).replaceAll("$1}");
      step.option(i == 0 ? "pattern" : "pattern." + (i + 1), pattern);
    }
    if (!firstOnly && patterns.size() > 1) {
      step.option("match-all", "true");
    }
    for (RowField field :
        line.check("the pattern", () -> step.prefix(prefix(plugin)).readCaptures(table))) {
      LogicalType type =
          field.getType() instanceof ArrayType array ? array.getElementType() : field.getType();
      if (type.isAnyOf(LogicalTypeRoot.BIGINT, LogicalTypeRoot.DOUBLE)) {
        step.converts(
            field.getName(),
            Mutate.number(type.is(LogicalTypeRoot.BIGINT) ? Kind.INTEGER : Kind.FLOAT));
      }
    }
    Set<String> overwritten =
        plugin.texts("overwrite").stream().map(LogstashEvent::name).collect(Collectors.toSet());
    return step.overwrites(overwritten::contains);
  }

  ParseResult dissect(Plugin plugin) {
    plugin.allowOnly(DECORATIONS, "mapping", "convert_datatype", "tag_on_failure");
    List<Guard> missed = new ArrayList<>();
    for (Plugin.Pair pair : plugin.pairs("mapping")) {
      TableStep step = new TableStep(pair.line()).option("dissect", pair.value());
      // Logstash appends with the delimiter that it found before the field.
      Set<String> separators =
          APPENDED
              .matcher(pair.value())
              .results()
              .map(found -> found.group(1))
              .collect(Collectors.toSet());
      if (separators.size() > 1) {
        throw pair.line()
            .refuse(
                "Fields are appended after different delimiters",
                "Name each, and join them with add_field");
      }
      separators.forEach(separator -> step.option("dissect.append-separator", separator));
      pair.line().check("the mapping", () -> step.readCaptures(table));
      missed.add(parse(step, pair.key()).missed());
    }
    convert(plugin, "convert_datatype", "");
    return new ParseResult(Guard.not(Guard.or(missed)), Guard.or(missed));
  }

  ParseResult kv(Plugin plugin) {
    plugin.allowOnly(
        DECORATIONS,
        "source",
        "target",
        "prefix",
        "field_split",
        "value_split",
        "trim_value",
        "trim_key",
        "include_brackets",
        "include_keys",
        "exclude_keys",
        "default_keys",
        "whitespace",
        "allow_duplicate_values",
        "allow_empty_values",
        "tag_on_failure",
        "tag_on_timeout",
        "timeout_millis");
    if (!characters(plugin, "trim_key").isBlank()) {
      throw plugin
          .lineOf("trim_key")
          .refuse(
              "'trim_key' has a translation only for white space",
              "Add those characters to field_split");
    }
    String prefix = prefix(plugin) + constant(plugin.text("prefix", ""));
    TableStep step =
        new TableStep(plugin.line()).option("parser", "kv").option("kv.bare-words", "skip");
    copyCharacters(plugin, "field_split", step, "kv.pair-separator-chars");
    copyCharacters(plugin, "value_split", step, "kv.value-separator-chars");
    copyCharacters(plugin, "trim_value", step, "kv.trim");
    if (plugin.flag("include_brackets", true)) {
      step.option("kv.brackets", "true");
    }
    Guard matched = parsePairs(plugin, step.checked(table), prefix).matched();
    List<Plugin.Pair> defaults = plugin.pairs("default_keys");
    defaults.forEach(
        pair -> event.flow.setDefault(prefix(plugin) + pair.key(), Term.text(pair.value())));
    return new ParseResult(defaults.isEmpty() ? matched : Guard.ALWAYS, Guard.NEVER);
  }

  private ParseResult parsePairs(Plugin plugin, TableStep step, String prefix) {
    Term source = event.getExpected(plugin.text("source", "message"));
    List<String> excluded = plugin.texts("exclude_keys");
    if (plugin.texts("include_keys").isEmpty()) {
      step.keys("kv", prefix)
          .leavesOut(excluded.stream().map(key -> prefix + constant(key)).toList());
      return event.flow.parse(step, source, /* keepsEventKeys= */ false);
    }
    Map<String, String> names = new LinkedHashMap<>();
    plugin.texts("include_keys").forEach(key -> names.put(key, LogstashEvent.target(prefix + key)));
    names.keySet().removeAll(excluded);
    return event.flow.parseOnly(step, source, names);
  }

  private static void copyCharacters(Plugin plugin, String key, TableStep step, String option) {
    if (plugin.has(key)) {
      step.option(option, characters(plugin, key));
    }
  }

  /** The characters of a setting that Logstash puts between the brackets of a regex. */
  private static String characters(Plugin plugin, String key) {
    String written = plugin.text(key, "");
    if (written.replaceAll("\\\\[\\Wtnrs]", "_").matches("(?s)\\^.*|.*(?:.-.|\\\\\\w).*")) {
      throw plugin
          .lineOf(key)
          .refuse(
              "A range or class in " + quote(key) + " has no translation", "List the characters");
    }
    return Pattern.compile("(?s)\\\\(.)")
        .matcher(written)
        .replaceAll(
            escape ->
                switch (escape.group(1)) {
                  case "t" -> "\t";
                  case "n" -> "\n";
                  case "r" -> "\r";
                  case "s" -> " \t\n\r";
                  default -> "$1";
                });
  }

  ParseResult json(Plugin plugin) {
    plugin.allowOnly(DECORATIONS, "source", "target", "skip_on_invalid_json", "tag_on_failure");
    String prefix = prefix(plugin);
    ParseResult result =
        parse(new TableStep(plugin.line()).keys("json", prefix), plugin.required("source"));
    if (!result.matched().equals(Guard.NEVER) && !result.matched().equals(Guard.UNKNOWN)) {
      event.parsedJson(prefix);
    }
    return plugin.flag("skip_on_invalid_json", false)
        ? new ParseResult(result.matched(), Guard.NEVER)
        : result;
  }

  ParseResult csv(Plugin plugin) {
    plugin.allowOnly(
        DECORATIONS,
        "source",
        "target",
        "columns",
        "separator",
        "quote_char",
        "convert",
        "skip_header",
        "skip_empty_columns",
        "skip_empty_rows",
        "autogenerate_column_names");
    String prefix = prefix(plugin);
    List<String> columns = plugin.texts("columns", "column1");
    TableStep step =
        new TableStep(plugin.line())
            .csv(
                columns.stream().map(LogstashEvent::name).toList(),
                plugin.text("separator", ",").replace("\\t", "\t"),
                prefix);
    if (plugin.has("quote_char")) {
      step.option("csv.quote-char", plugin.required("quote_char"));
    }
    if (plugin.flag("autogenerate_column_names", true)) {
      step.takesNames(Pattern.compile(Pattern.quote(prefix) + "column\\d+").asMatchPredicate());
    }
    ParseResult result = parse(step.checked(table), plugin.text("source", "message"));
    if (plugin.flag("skip_header", false)) {
      event.flow.when(
          Guard.and(
              columns.stream()
                  .map(
                      name ->
                          Guard.same(
                              event.flow.peek(prefix + LogstashEvent.name(name)), Term.text(name)))
                  .toList()),
          event.flow::drop);
    }
    convert(plugin, "convert", prefix);
    return result;
  }

  private void convert(Plugin plugin, String key, String prefix) {
    event.forEachPair(
        plugin,
        key,
        pair ->
            new Mutate(event, plugin)
                .convert(prefix + LogstashEvent.name(pair.key()), pair.value()));
  }

  private ParseResult parse(TableStep step, String source) {
    return event.flow.parse(step, event.getExpected(source), /* keepsEventKeys= */ false);
  }

  private static String prefix(Plugin plugin) {
    return plugin.has("target") ? LogstashEvent.name(plugin.required("target")) + "." : "";
  }

  private static String constant(String text) {
    if (text.contains("%{")) {
      throw new SpecException(
          quote(text) + " depends on the event, which has no translation here.");
    }
    return text;
  }
}
