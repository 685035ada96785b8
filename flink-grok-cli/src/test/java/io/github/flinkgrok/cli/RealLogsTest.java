package io.github.flinkgrok.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The built-in patterns on real programs' logs. Expected values are what the programs were sent.
 */
class RealLogsTest {
  private static final String ALL_LOGS = "io.github.flinkgrok.cli.RealLog#all";
  private static final List<String> TIME_FIELDS =
      List.of("timestamp", "timestamp8601", "syslog_timestamp", "syslog5424_ts");

  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource(ALL_LOGS)
  void everyEventHasTheValuesThatWereSent(RealLog log) throws IOException {
    Path file = log.copyTo(folder);

    List<JsonNode> rows = parse(log, file, "-Dgrok.full-match=true");

    assertThat(rows).hasSize(log.facts().get("events").asInt()).noneMatch(row -> row.has("_error"));
    int next = 0;
    for (JsonNode sent : log.facts().get("sent")) {
      List<JsonNode> later = rows.subList(next, rows.size());
      assertThat(later).as("a row with %s", sent).anyMatch(row -> hasFields(row, sent));
      next += (int) later.stream().takeWhile(row -> !hasFields(row, sent)).count() + 1;
    }
    assertThat(parse(log, file)).as("without full-match").isEqualTo(rows);
  }

  @ParameterizedTest
  @MethodSource(ALL_LOGS)
  void everyTimeIsReadWithoutAFormat(RealLog log) throws IOException {
    Path file = log.copyTo(folder);
    JsonNode first = parse(log, file).get(0);
    String field = TIME_FIELDS.stream().filter(first::hasNonNull).findFirst().orElseThrow();

    List<JsonNode> rows =
        parse(
            log, file, "-Dgrok.timezone=" + log.zone(), "--columns=`" + field + "` TIMESTAMP_LTZ");

    log.checkTimes(rows.stream().map(row -> row.path(field).asText()).toList());
  }

  @ParameterizedTest
  @MethodSource(ALL_LOGS)
  void theOptionsAreTheDocumentedOnes(RealLog log) throws IOException {
    String page = Files.readString(Run.ROOT.resolve("docs/patterns.md"));

    assertThat(log.facts().get("options").properties())
        .allMatch(option -> page.contains(option.getKey() + "=" + option.getValue().asText()));
  }

  private static boolean hasFields(JsonNode row, JsonNode sent) {
    return sent.propertyStream()
        .allMatch(
            field ->
                Objects.equals(
                    row.path(field.getKey()).asText(null), field.getValue().textValue()));
  }

  private static List<JsonNode> parse(RealLog log, Path file, String... more) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("parse", file.toString()));
    arguments.addAll(List.of(more));
    for (var option : log.facts().get("options").properties()) {
      arguments.add("-Dgrok." + option.getKey() + "=" + option.getValue().asText());
    }
    List<JsonNode> rows = new ArrayList<>();
    for (String line : Run.of("", arguments.toArray(String[]::new)).lines()) {
      rows.add(new ObjectMapper().readTree(line));
    }
    return rows;
  }
}
