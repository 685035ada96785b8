package io.github.flinkgrok.convert.drill;

import static java.util.Objects.requireNonNull;

import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.source.ConfigNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@code logRegex} format config.
 *
 * @param plugin the storage plugin that holds it, if any
 */
record FormatConfig(String name, ConfigNode settings, @Nullable ConfigNode plugin) {

  static boolean isOne(ConfigNode node) {
    return node.get("type").orElse(null) instanceof ConfigNode.Scalar type
        && type.text().equalsIgnoreCase("logRegex");
  }

  /** Every config in a file, however deep. The other formats of a storage plugin get a note. */
  static List<FormatConfig> find(ConfigNode node, Script script) {
    if (isOne(node)) {
      return List.of(new FormatConfig(node.key(), node, null));
    }
    ConfigNode formats = node.get("formats").orElse(null);
    if (formats == null) {
      return children(node).flatMap(child -> find(child, script).stream()).toList();
    }
    List<String> others =
        children(formats).filter(each -> !isOne(each)).map(ConfigNode::key).toList();
    if (!others.isEmpty()) {
      script.note(
          formats.line(),
          "These formats are not logRegex, and have no table here: %s."
              .formatted(String.join(", ", others)));
    }
    return children(formats)
        .filter(FormatConfig::isOne)
        .map(format -> new FormatConfig(format.key(), format, node))
        .toList();
  }

  static Stream<ConfigNode> children(ConfigNode node) {
    return node instanceof ConfigNode.Entries
        ? node.entries().values().stream()
        : node instanceof ConfigNode.Items ? node.items().stream() : Stream.empty();
  }

  Optional<String> extension() {
    return settings.filled("extension").map(ConfigNode::text);
  }

  /** Reports unknown settings and faulty fields, and returns the fields. A faulty one is text. */
  List<DrillColumn> checkedFields(Script script) {
    script.passes(() -> settings.allowOnly("type", "regex", "extension", "maxErrors", "schema"));
    List<DrillColumn> fields = new ArrayList<>();
    for (ConfigNode field : settings.list("schema")) {
      fields.add(
          script
              .attempt(() -> field(field, script))
              .orElse(DrillColumn.text(field.line(), "field_" + fields.size())));
    }
    return fields;
  }

  private static DrillColumn field(ConfigNode field, Script script) {
    script.passes(() -> field.allowOnly("fieldName", "fieldType", "format"));
    return new DrillColumn(
        field.filled("format").orElse(field.require("fieldName")).line(),
        field.require("fieldName").text(),
        field
            .filled("fieldType")
            .flatMap(
                type ->
                    script.attempt(
                        () -> DrillColumn.flinkType(type.line(), type.text(), List.of())))
            .orElse("STRING"),
        field.filled("format").map(ConfigNode::text).orElse(null),
        null,
        false);
  }

  /** The folder of the plugin's workspace of this name. */
  Optional<String> workspace(String workspace) {
    return workspaces()
        .filter(each -> each.key().equalsIgnoreCase(workspace))
        .findFirst()
        .map(this::folder);
  }

  /** The folder of the one workspace that is meant for this format, if there is only one. */
  Optional<String> ownWorkspace() {
    List<ConfigNode> meant =
        workspaces()
            .filter(
                each ->
                    each.filled("defaultInputFormat")
                        .map(format -> format.text().equals(name))
                        .orElse(!Set.of("root", "tmp").contains(each.key())))
            .toList();
    return meant.size() == 1 ? Optional.of(folder(meant.get(0))) : Optional.empty();
  }

  private Stream<ConfigNode> workspaces() {
    return Stream.ofNullable(plugin)
        .flatMap(each -> each.get("workspaces").stream())
        .flatMap(FormatConfig::children);
  }

  private String folder(ConfigNode workspace) {
    String connection =
        requireNonNull(plugin).filled("connection").map(ConfigNode::text).orElse("");
    String location = workspace.require("location").text();
    return connection.matches("|file:/*") ? location : connection.replaceFirst("/$", "") + location;
  }
}
