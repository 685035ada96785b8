package io.github.flinkgrok.convert.cribl;

import static io.github.flinkgrok.convert.ddl.CreateTable.identifier;
import static io.github.flinkgrok.event.Messages.quote;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.config.JsExpression;
import io.github.flinkgrok.config.JsRegex;
import io.github.flinkgrok.convert.script.Laterals;
import io.github.flinkgrok.convert.script.Locations;
import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;

/** A pipeline as one view, with a lateral call for each expression of each function, in order. */
final class Pipeline {
  private static final int LONGEST_SQL = 50_000;
  private static final Pattern PAIR_GROUP = Pattern.compile("_(?:KEY|NAME|VAL|VALUE)_.+");

  private final ConfigNode pipeline;
  private final ConfigNode conf;
  private final EventFields fields;
  private final Locations locations;
  private final Script script;
  private final Laterals laterals;

  /** What an event must satisfy to have passed the final functions so far. */
  private final List<String> notFinished = new ArrayList<>();

  Pipeline(ConfigNode pipeline, EventFields fields, Locations locations, Script script) {
    this.pipeline = pipeline;
    this.fields = fields;
    this.locations = locations;
    this.script = script;
    conf = pipeline.get("conf").orElse(pipeline);
    laterals = new Laterals(script);
  }

  static void refuseIfHuge(String sql) {
    if (sql.length() > LONGEST_SQL) {
      throw new SpecException(
          "One field or filter needs more than %s characters of SQL. Divide the pipeline."
              .formatted(LONGEST_SQL));
    }
  }

  /** Returns the view's name. */
  String write(String events) {
    conf.allowOnly(
        "id", "functions", "groups", "description", "output", "streamtags", "asyncFuncTimeout");
    conf.list("functions").forEach(this::add);
    List<String> columns = new ArrayList<>(pipeline.line().check("the pipeline", fields::columns));
    columns.addAll(List.of("e.`_unmatched_rows`", "e.`_error`"));
    String name = script.newName(pipeline.filled("id").map(ConfigNode::text).orElse(defaultName()));
    script.add(
        conf.filled("description").map(text -> Script.comment(text.text())).orElse("")
            + "CREATE VIEW %s AS\nSELECT\n%s\nFROM %s AS e%s;\n"
                .formatted(
                    pipeline.line().check("the pipeline", () -> identifier(name)),
                    Script.wrapped(columns, "  "),
                    identifier(events),
                    laterals.sql()));
    return name;
  }

  /** Cribl keeps a pipeline as conf.yml, in a folder of its name. */
  private String defaultName() {
    File folder = new File(Locations.absolute(pipeline.line().file())).getParentFile();
    return pipeline.key().equals("conf") && folder != null ? folder.getName() : pipeline.key();
  }

  private void add(ConfigNode function) {
    function.allowOnly("id", "filter", "disabled", "conf", "description", "final", "groupId");
    ConfigNode id = function.require("id");
    Optional<ConfigNode> group =
        function
            .filled("groupId")
            .flatMap(key -> conf.get("groups").flatMap(all -> all.get(key.text())));
    if (function.flag("disabled", false)
        || group.filter(each -> each.flag("disabled", false)).isPresent()) {
      return;
    }
    switch (id.text()) {
      case "comment" ->
          function
              .get("conf")
              .flatMap(each -> each.filled("comment"))
              .ifPresent(text -> laterals.comment(text.text()));
      case "grok", "regex_extract" -> extract(function, id.text().equals("grok"));
      default ->
          throw id.line()
              .refuse(
                  "The function "
                      + quote(id.text())
                      + " has no translation; grok and regex_extract have",
                  "Mark it 'disabled: true', and do its work in a query on the view by hand, as in"
                      + " SELECT for eval and rename, or WHERE for drop");
    }
  }

  private void extract(ConfigNode function, boolean grok) {
    ConfigNode settings = function.require("conf");
    String key = grok ? "pattern" : "regex";
    if (grok) {
      settings.allowOnly(key, "patternList", "source");
    } else {
      settings.allowOnly(
          key, "regexList", "source", "iterations", "overwrite", "fieldNameExpression");
    }
    function.filled("description").ifPresent(text -> laterals.comment(text.text()));
    String filter = function.filled("filter").map(this::filter).orElse(Filters.ALWAYS);
    String input = input(settings, filter);
    List<ConfigNode> expressions = new ArrayList<>(List.of(settings.require(key)));
    settings.list(key + "List").forEach(item -> expressions.add(item.require(key)));
    for (ConfigNode expression : expressions) {
      try {
        if (grok) {
          grok(input, expression.text());
        } else {
          regex(input, expression.text(), settings);
        }
      } catch (SpecException e) {
        throw expression.line().blame("the " + key, e);
      }
    }
    if (function.flag("final", false)) {
      notFinished.add(Filters.not(filter));
    }
  }

  private String filter(ConfigNode filter) {
    return filter
        .line()
        .check(
            "the filter",
            () -> new Filters(fields, laterals).sql(JsExpression.filter(filter.text())));
  }

  /** NULL for an event that the function leaves alone, which then gets no field from it. */
  private String input(ConfigNode settings, String filter) {
    Optional<ConfigNode> source = settings.filled("source");
    return source
        .orElse(settings)
        .line()
        .check(
            "the source",
            () -> {
              String name = source.map(ConfigNode::text).orElse("_raw").strip();
              if (name.matches("(?s).*['\"`\\[].*")) {
                throw new SpecException(
                    "%s has no translation. Write the name without quotes or brackets, and a nested one with dots."
                        .formatted(quote(name)));
              }
              String text = fields.get(name).text();
              String condition =
                  Stream.concat(notFinished.stream(), Stream.of(filter))
                      .filter(each -> !each.equals(Filters.ALWAYS))
                      .collect(joining(" AND "));
              refuseIfHuge(condition);
              return condition.isEmpty()
                  ? text
                  : "CASE WHEN " + condition + " THEN " + text + " END";
            });
  }

  /**
   * Every pattern of a list runs, and overwrites. Cribl's captures are text, whatever a token says.
   */
  private void grok(String input, String pattern) {
    Map<String, String> options =
        locations.patterns() == null
            ? Map.of()
            : Map.of("grok.patterns-path", Locations.absolute(locations.patterns()));
    RowType derived = Laterals.columns(Dialect.GROK, pattern, "", options);
    if (derived.getFieldNames().equals(List.of("_raw")) && !pattern.contains("_raw")) {
      throw new SpecException("It names no field. Write tokens as %{NAME:field}.");
    }
    boolean typed =
        derived.getChildren().stream().anyMatch(type -> !type.is(LogicalTypeRoot.VARCHAR));
    String schema =
        typed
            ? derived.getFieldNames().stream()
                .map(name -> identifier(name) + " STRING")
                .collect(joining(", "))
            : "";
    Laterals.Call call = laterals.call(Dialect.GROK, input, pattern, schema, options);
    derived.getFieldNames().forEach(name -> fields.set(name, call.column(name), false, true));
  }

  private void regex(String input, String written, ConfigNode settings) {
    String regex = JsRegex.translate(written);
    ExpressionSpec spec =
        ExpressionSpec.of(Dialect.REGEX, regex, PatternLibrary.EMPTY, Extent.ANYWHERE);
    JsGroups.refuseDifferences(spec.tree());
    List<String> groups = spec.compile().captures().stream().map(Capture::name).toList();
    if (groups.isEmpty()) {
      throw new SpecException("It has no named group. Write one as (?<field>...).");
    }
    boolean pairs = groups.stream().anyMatch(PAIR_GROUP.asMatchPredicate());
    boolean overwrite = settings.flag("overwrite", false);
    Map<String, String> options = new HashMap<>();
    if (pairs || written.strip().matches("(?s)/.*/[a-z]*g[a-z]*")) {
      int iterations =
          settings.filled("iterations").map(ConfigNode::number).filter(n -> n != 0).orElse(100);
      options.put("grok.max-exec", String.valueOf(iterations));
      if (overwrite) {
        options.put("grok.overwrite", "true");
      }
    }
    Optional<String> template =
        settings.filled("fieldNameExpression").filter(each -> pairs).map(NameTemplates::read);
    template.ifPresent(text -> options.put("grok.field-name-template", text));
    Laterals.Call call = laterals.call(Dialect.REGEX, input, regex, "", options);
    for (RowType.RowField column : call.columns().getFields()) {
      String name = column.getName();
      if (PAIR_GROUP.matcher(name).matches()) {
        throw new SpecException(
            "The group %s is half of a pair. Number the pair, as in _NAME_0 and _VALUE_0."
                .formatted(quote(name)));
      } else if (column.getType().is(LogicalTypeRoot.MAP)) {
        fields.setByEvent(call.column(name), !overwrite, NameTemplates.possibleNames(template));
      } else {
        fields.set(name, call.column(name), column.getType() instanceof ArrayType, overwrite);
      }
    }
  }
}
