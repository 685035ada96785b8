package io.github.flinkgrok.convert.drill;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.script.Locations;
import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.source.ConfigNode;
import io.github.flinkgrok.convert.source.Line;
import io.github.flinkgrok.convert.source.SourceFile;
import java.io.File;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes a table, and a query of it, for each provided schema or else for each format config. */
public final class Drill {
  private Drill() {}

  public static boolean recognises(ConfigNode root) {
    return FormatConfig.isOne(root) || FormatConfig.children(root).anyMatch(Drill::recognises);
  }

  public static void convert(
      List<ConfigNode> configFiles,
      List<SourceFile> schemaFiles,
      Locations locations,
      Script script) {
    List<FormatConfig> configs =
        configFiles.stream().flatMap(root -> FormatConfig.find(root, script).stream()).toList();
    List<ProvidedSchema> schemas =
        schemaFiles.stream().flatMap(file -> ProvidedSchema.read(file, script).stream()).toList();
    if (schemas.size() > 1 && locations.logs() != null) {
      script.refuse(
          schemas
              .get(1)
              .line()
              .refuse(
                  "--path cannot name the logs of a second table",
                  "Convert each schema by itself"));
    }
    for (ProvidedSchema schema : schemas) {
      script.passes(() -> convert(schema, configOf(schema, configs, locations), locations, script));
    }
    if (schemas.isEmpty()) {
      for (FormatConfig config : configs) {
        script.passes(() -> convert(config, configs.size() > 1, locations, script));
      }
    }
  }

  private static void convert(
      ProvidedSchema schema, @Nullable FormatConfig config, Locations locations, Script script) {
    String path =
        script.attempt(() -> locations.logsOr(tablePath(schema, config), schema.line())).orElse("");
    new DrillTable(schema.line(), config, schema, script)
        .write(new File(schema.tablePath()).getName(), path);
  }

  private static void convert(
      FormatConfig config, boolean oneOfSeveral, Locations locations, Script script) {
    Line line = config.settings().line();
    String path = script.attempt(() -> locations.logsOr(config.ownWorkspace(), line)).orElse("");
    if (oneOfSeveral && new File(path).isFile() && !fits(config, path)) {
      script.note(
          line,
          "The format %s has no table: the file has another extension."
              .formatted(quote(config.name())));
    } else {
      new DrillTable(line, config, null, script).write(config.name(), path);
    }
  }

  private static boolean fits(FormatConfig config, String path) {
    return config
        .extension()
        .map(DrillTable::layout)
        .map(Pattern::compile)
        .filter(layout -> layout.matcher(path).find())
        .isPresent();
  }

  private static @Nullable FormatConfig configOf(
      ProvidedSchema schema, List<FormatConfig> configs, Locations locations) {
    if (configs.size() < 2) {
      return configs.isEmpty() ? null : configs.get(0);
    }
    String path = Objects.requireNonNullElse(locations.logs(), schema.tablePath());
    return configs.stream()
        .filter(config -> fits(config, path))
        .findFirst()
        .orElseThrow(
            () ->
                schema
                    .line()
                    .refuse(
                        "The schema could be for any of " + configs.size() + " logRegex formats",
                        "Give only its own format config with it"));
  }

  private static Optional<String> tablePath(ProvidedSchema schema, @Nullable FormatConfig config) {
    List<String> table = schema.table();
    String workspace = table.size() < 3 ? "root" : table.get(table.size() - 2);
    return Optional.ofNullable(config)
        .flatMap(each -> each.workspace(workspace))
        .map(folder -> folder + "/" + schema.tablePath())
        .or(
            () ->
                Optional.of(schema.tablePath())
                    .filter(path -> table.size() < 3 && path.startsWith("/")));
  }
}
