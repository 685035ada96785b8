package io.github.flinkgrok.convert.cribl;

import static io.github.flinkgrok.convert.cribl.Functions.text;
import static io.github.flinkgrok.convert.cribl.Functions.texts;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.config.JsRegex;
import io.github.flinkgrok.convert.flow.Flow;
import io.github.flinkgrok.convert.flow.Guard;
import io.github.flinkgrok.convert.flow.TableStep;
import io.github.flinkgrok.convert.flow.Term;
import io.github.flinkgrok.convert.script.SourceTable;
import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The functions that parse: each expression or parser becomes a step. */
record Extractions(Flow flow, SourceTable table) {
  private static final int DEFAULT_ITERATIONS = 100;
  private static final Pattern PAIR_GROUP = Pattern.compile("_(?:KEY|NAME|VAL|VALUE)_.+");

  /** A step cannot set the event's text, so a group named {@code _raw} gets this name. */
  private static final String NEW_RAW = "__raw";

  /** Every pattern of a list runs, and overwrites. Captures are text, whatever a token says. */
  void grok(ConfigNode conf) {
    conf.allowOnly("pattern", "patternList", "source");
    grok(conf, "source");
  }

  private void grok(ConfigNode conf, String sourceKey) {
    forEach(
        conf,
        sourceKey,
        "pattern",
        expression -> {
          TableStep step =
              new TableStep(expression.line())
                  .option("pattern", expression.text().replace(":_raw}", ":" + NEW_RAW + "}"));
          if (step.readCaptures(table).isEmpty()) {
            throw new SpecException("It names no field. Write tokens as %{NAME:field}.");
          }
          return step;
        });
  }

  void regex(ConfigNode conf) {
    conf.allowOnly(
        "regex", "regexList", "source", "iterations", "overwrite", "fieldNameExpression");
    regex(conf, "source");
  }

  private void regex(ConfigNode conf, String sourceKey) {
    forEach(conf, sourceKey, "regex", expression -> regexStep(expression, conf));
  }

  private void forEach(
      ConfigNode conf, String sourceKey, String key, Function<ConfigNode, TableStep> translate) {
    String sourceName = sourceName(conf, sourceKey);
    Term source = flow.peek(sourceName);
    boolean isUnknown = flow.isUnknown(sourceName);
    List<ConfigNode> expressions = new ArrayList<>(List.of(conf.require(key)));
    conf.list(key + "List").forEach(item -> expressions.add(item.require(key)));
    for (ConfigNode expression : expressions) {
      String written = expression.text();
      flow.attempt(
          expression.line(),
          "the " + key,
          name ->
              key.equals("pattern")
                  || written.contains("<" + name + ">")
                  || written.contains("<_VAL"),
          () -> {
            TableStep step = translate.apply(expression);
            // Only an expression that has a translation counts as reading an unknown source.
            flow.parse(step, isUnknown ? flow.get(sourceName) : source, /* keepsEventKeys= */ true);
            if (written.matches("(?s).*(?:<_raw>|:_raw}).*")) {
              flow.change("_raw", old -> Term.first(flow.peek(NEW_RAW), old));
            }
          });
    }
  }

  private String sourceName(ConfigNode conf, String key) {
    Optional<ConfigNode> setting = conf.filled(key);
    String name = setting.map(Functions::fieldName).orElse("_raw");
    if (!flow.names().contains(name)
        && flow.peek(name).equals(Term.UNSET)
        && !flow.isUnknown(name)) {
      throw setting
          .orElse(conf)
          .line()
          .refuse(
              "It reads " + quote(name) + ", which no rule or earlier function sets",
              "If Cribl's Source does, convert with --field");
    }
    return name;
  }

  private TableStep regexStep(ConfigNode expression, ConfigNode conf) {
    String written = expression.text();
    String regex = JsRegex.translate(written.replace("<_raw>", "<" + NEW_RAW + ">"));
    ExpressionSpec spec =
        ExpressionSpec.of(Dialect.REGEX, regex, PatternLibrary.EMPTY, Extent.ANYWHERE);
    JsGroups.refuseDifferences(spec.tree());
    List<String> groups = spec.compile().captures().stream().map(Capture::name).toList();
    if (groups.isEmpty()) {
      throw new SpecException("It has no named group. Write one as (?<field>...).");
    }
    boolean pairs = groups.stream().anyMatch(PAIR_GROUP.asMatchPredicate());
    boolean overwrite = conf.flag("overwrite", false);
    TableStep step =
        new TableStep(expression.line()).option("regex", regex).overwrites(name -> overwrite);
    if (pairs || isGlobal(written)) {
      int iterations =
          conf.filled("iterations")
              .map(ConfigNode::number)
              .filter(n -> n != 0)
              .orElse(DEFAULT_ITERATIONS);
      step.option("max-exec", String.valueOf(iterations));
      if (overwrite) {
        step.option("overwrite", "true");
      }
    }
    Optional<String> template =
        conf.filled("fieldNameExpression").filter(each -> pairs).map(NameTemplates::read);
    template.ifPresent(text -> step.option("field-name-template", text));
    for (var field : step.readCaptures(table)) {
      if (PAIR_GROUP.matcher(field.getName()).matches()) {
        throw new SpecException(
            "The group %s is half of a pair. Number the pair, as in _NAME_0 and _VALUE_0."
                .formatted(quote(field.getName())));
      }
    }
    return pairs
        ? step.takesNames(NameTemplates.possibleNames(template).and(Functions::canBeKey))
        : step;
  }

  static boolean isGlobal(String regex) {
    return regex.strip().matches("(?s)/.*/[a-z]*g[a-z]*");
  }

  /** The Parser function. Its editor leaves the settings of other types behind. */
  void serde(ConfigNode conf) {
    if (!text(conf, "mode", "extract").equals("extract")) {
      throw new SpecException("Only its mode 'extract' has a translation.");
    }
    conf.allowOnly(
        "mode",
        "type",
        "srcField",
        "dstField",
        "fields",
        "keep",
        "remove",
        "cleanFields",
        "delimChar",
        "quoteChar",
        "escapeChar",
        "nullValue",
        "fieldFilterExpr",
        "allowedKeyChars",
        "allowedValueChars",
        "regex",
        "regexList",
        "iterations",
        "overwrite",
        "fieldNameExpression",
        "pattern",
        "patternList");
    String type = text(conf, "type", "csv");
    if (conf.filled("fieldFilterExpr").isPresent()
        || (type.equals("kvp") && conf.flag("cleanFields", false))
        || !conf.list("allowedKeyChars").isEmpty()
        || !conf.list("allowedValueChars").isEmpty()) {
      throw new SpecException(
          "fieldFilterExpr, cleanFields, allowedKeyChars and allowedValueChars have no translation. Unset them.");
    }
    if (type.matches("regex|grok")) {
      serdeByExpressions(type, conf);
      return;
    }
    String prefix = conf.filled("dstField").map(name -> Functions.fieldName(name) + ".").orElse("");
    TableStep step = parser(type, conf, prefix).checked(table);
    if (type.matches("json|kvp")) {
      step.takesNames(name -> name.startsWith(prefix) && Functions.canBeKey(name));
    }
    List<String> remove = conf.list("keep").isEmpty() ? texts(conf, "remove") : List.of("*");
    step.leavesOut(
        Functions.removals(conf, remove).stream()
            .map(glob -> glob.startsWith("!") ? "!" + prefix + glob.substring(1) : prefix + glob)
            .toList());
    flow.parse(step, flow.get(sourceName(conf, "srcField")), /* keepsEventKeys= */ true);
    if (type.equals("delim")) {
      String none = text(conf, "nullValue", "-");
      for (String name : texts(conf, "fields")) {
        flow.change(
            prefix + name,
            value -> Term.choice(Guard.same(value, Term.text(none)), Term.UNSET, value));
      }
    }
  }

  private void serdeByExpressions(String type, ConfigNode conf) {
    if (conf.filled("dstField").isPresent()
        || !conf.list("keep").isEmpty()
        || !conf.list("remove").isEmpty()) {
      throw new SpecException(
          "dstField, keep and remove have no translation for the type " + quote(type) + ".");
    } else if (type.equals("grok")) {
      grok(conf, "srcField");
    } else {
      regex(conf, "srcField");
    }
  }

  private static TableStep parser(String type, ConfigNode conf, String prefix) {
    TableStep step = new TableStep(conf.line());
    if (type.matches("csv|elff|delim") && conf.list("fields").isEmpty()) {
      throw new SpecException("It names no fields. List them under 'fields'.");
    }
    return switch (type) {
      case "json" -> step.keys("json", prefix);
      case "kvp" ->
          step.keys("kv", prefix)
              .option("kv.pair-separator-chars", ", \t")
              .option("kv.bare-words", "skip");
      case "csv" -> step.csv(texts(conf, "fields"), ",", prefix);
      case "elff" -> step.csv(texts(conf, "fields"), " ", prefix);
      case "delim" ->
          step.csv(texts(conf, "fields"), text(conf, "delimChar", ",").replace("\\t", "\t"), prefix)
              .option("csv.quote-char", text(conf, "quoteChar", "\""))
              .option("csv.escape-char", text(conf, "escapeChar", "\\"));
      default ->
          throw new SpecException(
              "The type "
                  + quote(type)
                  + " has no translation; kvp, json, csv, delim, elff, regex and grok have.");
    };
  }
}
