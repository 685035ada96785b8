package io.github.flinkgrok.convert.tailpipe;

import static io.github.flinkgrok.event.Messages.quote;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.convert.duckdb.DuckType;
import io.github.flinkgrok.convert.duckdb.Re2;
import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.script.SourceTable;
import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.parse.plan.Binding;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.RowType;

/** A {@code format} block, or one of the presets. */
record Format(String type, ConfigNode settings) {
  private static final Set<String> PRESETS = Set.of("jsonl.default", "delimited.default");

  /** The source's format, or else the table's. */
  static Format of(FileSource source, Block table, Map<String, Block> formats) {
    ConfigNode reference =
        source
            .settings()
            .get("format")
            .or(() -> table.attributes().get("format"))
            .orElseThrow(
                () ->
                    table
                        .line()
                        .refuse(
                            "Neither the table nor its source has a format",
                            "Add one, as in format = format.jsonl.default"));
    String name = reference.text().replaceFirst("^format\\.", "");
    Block block = formats.get(name);
    if (block != null) {
      return new Format(block.labels().get(0), block.attributes());
    } else if (PRESETS.contains(name)) {
      return new Format(
          name.replace(".default", ""), ConfigNode.Entries.of(name, reference.line(), List.of()));
    }
    throw reference
        .line()
        .refuse(
            "No file given has the format " + quote(reference.text()),
            "Give its file too. For a plugin's preset, write a regex or grok format by hand");
  }

  /** The {@code patterns} of a format or source, in our grok dialect. */
  static Map<String, String> patterns(ConfigNode settings) {
    Map<String, String> patterns = new LinkedHashMap<>();
    settings
        .get("patterns")
        .map(ConfigNode::entries)
        .orElse(Map.of())
        .forEach(
            (name, pattern) ->
                patterns.put(
                    name,
                    pattern
                        .line()
                        .check("the pattern " + quote(name), () -> Re2.forGrok(pattern.text()))));
    return patterns;
  }

  /** Sets the table's options, and returns the fields with the types that Tailpipe gives them. */
  Map<String, DuckType> configure(
      SourceTable table, FileSource source, SourceSample sample, Script script) {
    Map<String, String> definitions = patterns(source.settings());
    patterns(settings)
        .forEach(
            (name, pattern) -> {
              if (!definitions.computeIfAbsent(name, key -> pattern).equals(pattern)) {
                throw settings
                    .require("patterns")
                    .require(name)
                    .line()
                    .refuse(
                        "The source defines the pattern " + quote(name) + " differently",
                        "Rename one of the two");
              }
            });
    definitions.forEach(
        (name, pattern) ->
            table.option(
                settings.line(), "the pattern " + quote(name), "definitions." + name, pattern));
    return switch (type) {
      case "regex" -> {
        script.passes(() -> settings.allowOnly("layout", "description"));
        yield layout(table, "regex", Re2::forRegex);
      }
      case "grok" -> {
        script.passes(() -> settings.allowOnly("layout", "patterns", "description"));
        yield layout(table, "pattern", Re2::forGrok);
      }
      case "jsonl" -> {
        script.passes(() -> settings.allowOnly("description"));
        table.option(settings.line(), "the format", "breaker", "json");
        yield sample.json(table.spec().breaker());
      }
      case "delimited" -> {
        script.passes(() -> settings.allowOnly("delimiter", "header", "description"));
        yield delimited(table, sample);
      }
      default ->
          throw settings
              .line()
              .refuse(
                  "The format type "
                      + quote(type)
                      + " has no translation; regex, grok, delimited and jsonl have",
                  "Write its layout as a regex or grok format by hand");
    };
  }

  boolean isSampled() {
    return type.equals("jsonl") || isDelimited();
  }

  boolean isDelimited() {
    return type.equals("delimited");
  }

  private Map<String, DuckType> layout(
      SourceTable table, String key, UnaryOperator<String> rewrite) {
    ConfigNode layout = settings.require("layout");
    Line line = layout.line();
    // A heredoc ends in a line end, which no line has.
    table.option(
        line,
        "the layout",
        key,
        line.check("the layout", () -> rewrite.apply(layout.text().replaceFirst("\n\\z", ""))));
    Map<String, DuckType> fields = new LinkedHashMap<>();
    ResolvedSpec spec = table.spec();
    for (RowType.RowField field :
        line.check("the layout", () -> spec.bind(Binding.derived())).rowType().getFields()) {
      String name = field.getName();
      if (name.matches("_raw|_fields|field_0") && !layout.text().contains(name)) {
        throw line.refuse(
            "The layout names no field of its own", "Write (?P<field>...) or %{NAME:field}");
      } else if (name.endsWith("[1]")) {
        throw line.refuse(
            "The layout captures " + quote(name.replace("[1]", "")) + " twice",
            "Give each group its own name");
      }
      fields.put(
          name,
          switch (field.getType().getTypeRoot()) {
            case BIGINT -> DuckType.BIGINT;
            case DOUBLE -> DuckType.DOUBLE;
            case BOOLEAN -> DuckType.BOOLEAN;
            default -> DuckType.VARCHAR;
          });
    }
    return fields;
  }

  private Map<String, DuckType> delimited(SourceTable table, SourceSample sample) {

    table.option(settings.line(), "the format", "breaker", "csv");
    Optional<ConfigNode> delimiter = settings.filled("delimiter");
    // DuckDB also takes a backslash and a t for the tab.
    String character = delimiter.map(each -> each.text().replace("\\t", "\t")).orElse(",");
    delimiter.ifPresent(
        each ->
            table.option(
                each.line(),
                "the delimiter",
                "breaker.delimiter",
                character.equals("\t") ? "tab" : character));
    if (!settings.flag("header", true)) {
      table.spec();
      int count = sample.firstRowWidth(character.charAt(0));
      String numbered = "column%0" + String.valueOf(count - 1).length() + "d";
      String names =
          IntStream.range(0, count)
              .mapToObj(i -> String.format(Locale.ROOT, numbered, i))
              .collect(joining(","));
      table.option(settings.line(), "the format", "breaker.column-names", names);
    }
    return sample.delimited(table.spec().breaker());
  }
}
