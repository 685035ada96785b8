package io.github.flinkgrok.convert.logstash;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.convert.script.Locations;
import io.github.flinkgrok.convert.script.Script;
import io.github.flinkgrok.convert.script.SourceTable;
import io.github.flinkgrok.convert.source.ConfigNode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The {@code file} and {@code kafka} inputs, as a table's connector. */
final class Inputs {
  private static final List<String> COMMON = List.of("type", "tags", "add_field", "codec");

  /** Settings that say how and when to read, and change no event. */
  private static final Pattern FILE_TUNING =
      Pattern.compile(
          "sincedb_.*|file_.*|.*_interval|start_position|mode|close_older|ignore_older|max_open_files"
              + "|exit_after_read|check_archive_validity");

  private static final Pattern KAFKA_TUNING =
      Pattern.compile(
          ".*_ms|.*_bytes|client_.*|max_poll_records|consumer_threads|decorate_events|check_crcs"
              + "|enable_auto_commit|partition_assignment_strategy|group_instance_id|auto_create_topics");
  private static final List<String> KAFKA_PROPERTIES =
      List.of("isolation_level", "security_protocol", "sasl_mechanism");

  private Inputs() {}

  /** The paths of a {@code file} input. */
  static List<String> paths(Plugin file) {
    file.settings().require("path");
    return file.texts("path").stream().map(Locations::absolute).toList();
  }

  static void file(Plugin input, SourceTable table, Script script) {
    reportOthers(input, FILE_TUNING, script, List.of("path", "exclude"));
    table.comment(
        "This reads the files once. To follow them, add 'source.monitor-interval' = '1 s'.");
    List<String> excluded = input.texts("exclude");
    if (excluded.stream().anyMatch(glob -> glob.matches("(?s).*[\\[{\\\\].*"))) {
      script.unsupported(
          input
              .lineOf("exclude")
              .refuse(
                  "'exclude' has a translation only with * and ?",
                  "Write the table's file-layout by hand"));
    } else if (!excluded.isEmpty()) {
      String names =
          excluded.stream()
              .map(
                  glob ->
                      glob.replaceAll("[\\p{Punct}&&[^*?_]]", "\\\\$0")
                          .replace("?", "[^/]")
                          .replace("*", "[^/]*"))
              .collect(Collectors.joining("|"));
      table.fileLayout("\\A(?!(?:.*/)?(?:" + names + ")\\z)", List.of());
    }
  }

  /**
   * @param joinsLines whether events span messages, for which a format has no state
   */
  static void kafka(Plugin input, boolean joinsLines, SourceTable table, Script script) {
    List<String> translated = new ArrayList<>(KAFKA_PROPERTIES);
    translated.addAll(
        List.of("topics", "topics_pattern", "bootstrap_servers", "group_id", "auto_offset_reset"));
    reportOthers(input, KAFKA_TUNING, script, translated);
    Map<String, String> options = new LinkedHashMap<>(Map.of("connector", "kafka"));
    if (input.has("topics_pattern")) {
      options.put("topic-pattern", input.required("topics_pattern"));
    } else {
      options.put("topic", String.join(";", input.texts("topics", "logstash")));
    }
    options.put(
        "properties.bootstrap.servers",
        String.join(",", input.texts("bootstrap_servers", "localhost:9092")));
    options.put("properties.group.id", input.text("group_id", "logstash"));
    options.put("properties.auto.offset.reset", input.text("auto_offset_reset", "latest"));
    options.put("properties.commit.offsets.on.checkpoint", "false");
    KAFKA_PROPERTIES.stream()
        .filter(input::has)
        .forEach(key -> options.put("properties." + key.replace('_', '.'), input.required(key)));
    table.comment(
        "This starts where Logstash's consumer group stands, and does not move its offsets.");
    if (joinsLines) {
      table.connectorOption("connector", "grok-stream");
    } else {
      options.put("format", "grok");
    }
    options.forEach(
        (key, value) -> table.connectorOption((joinsLines ? "input." : "") + key, value));
  }

  /** Names the setting and never its value, which may be a secret. */
  private static void reportOthers(
      Plugin input, Pattern tuning, Script script, List<String> translated) {
    for (ConfigNode setting : input.settings().entries().values()) {
      String key = setting.key();
      if (!tuning.matcher(key).matches()
          && !translated.contains(key)
          && !COMMON.contains(key)
          && !Plugin.IGNORED.contains(key)) {
        script.unsupported(
            setting
                .line()
                .refuse(
                    "The setting " + quote(key) + " has no translation",
                    "Add the connector's option for it to the table"));
      }
    }
  }
}
