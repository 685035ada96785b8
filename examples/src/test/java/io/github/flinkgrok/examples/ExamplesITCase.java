package io.github.flinkgrok.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.testutils.MiniClusterResourceConfiguration;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the jobs from the jar that is deployed. */
@Timeout(300)
class ExamplesITCase {
  @RegisterExtension
  static final MiniClusterExtension CLUSTER =
      new MiniClusterExtension(
          new MiniClusterResourceConfiguration.Builder()
              .setConfiguration(
                  Configuration.fromMap(
                      Map.of(
                          "rest.bind-address", "127.0.0.1",
                          "jobmanager.bind-host", "127.0.0.1",
                          "taskmanager.bind-host", "127.0.0.1")))
              .setNumberSlotsPerTaskManager(3)
              .build());

  private static final List<String> COUNTS =
      List.of(
          "2026-03-05T10:00:00Z checkout-1 2",
          "2026-03-05T10:00:00Z search-1 1",
          "2026-03-05T10:01:00Z checkout-2 1");
  private static final List<String> DEAD_LETTERS =
      List.of(
          "? | no-match: the expression does not match | error: unexpected EOF",
          "checkout-2 | no-match: the expression does not match | Picked up JAVA_TOOL_OPTIONS: -Xmx512m");

  @TempDir Path output;

  private String[] arguments(String... more) {
    return Stream.concat(
            Stream.of(
                "--output",
                output.toString(),
                "-Dpipeline.generic-types=false",
                "-Drestart-strategy.type=none"),
            Stream.of(more))
        .toArray(String[]::new);
  }

  private List<String> committed(String folder) throws IOException {
    List<String> lines = new ArrayList<>();
    try (Stream<Path> files = Files.list(output.resolve(folder))) {
      for (Path file :
          files.filter(each -> each.getFileName().toString().startsWith("part-")).toList()) {
        lines.addAll(Files.readAllLines(file));
      }
    }
    return lines;
  }

  @ParameterizedTest
  @ValueSource(strings = {"STREAMING", "BATCH"})
  void errorsAreCountedAndTheRestIsKept(String mode) throws Exception {
    ErrorsPerMinute.main(arguments("--parallelism=3", "-Dexecution.runtime-mode=" + mode));

    assertThat(committed("counts")).containsExactlyInAnyOrderElementsOf(COUNTS);
    assertThat(committed("dead-letters")).containsExactlyInAnyOrderElementsOf(DEAD_LETTERS);
  }

  @Test
  void theLastErrorOfAQuietPodIsNotLate(@TempDir Path input) throws Exception {
    List<String> lines = new ArrayList<>(List.of("quiet | 2026-03-05 10:00:00 ERROR last words"));
    for (int second = 1; second < 50_000; second++) {
      lines.add(
          "busy | " + Instant.parse("2026-03-05T10:00:00Z").plusSeconds(second) + " INFO fine");
    }
    Files.write(input.resolve("a.log"), lines);

    ErrorsPerMinute.main(
        arguments("--input=" + input, "--parallelism=1", "-Dpipeline.auto-watermark-interval=1ms"));

    assertThat(committed("counts")).containsExactly("2026-03-05T10:00:00Z quiet 1");
  }

  @Test
  void tracesAreJoinedBetweenTwoQueries() throws Exception {
    TracesInSql.main(arguments("--parallelism=2"));

    assertThat(committed("traces"))
        .containsExactlyInAnyOrder(
            "checkout-1 10:00:21 java.lang.IllegalStateException java.net.SocketTimeoutException",
            "checkout-1 10:00:47 java.net.SocketTimeoutException",
            "search-1 10:00:21 java.lang.NullPointerException",
            "checkout-2 no-match: the expression does not match");
  }

  @Test
  void aScriptTakesItsPathsFromTheArguments(@TempDir Path folder) throws Exception {
    String event =
        """
        2020-05-19 16:32:12 moen3628 ipsum[5213]: Use the mobile TCP feed, then you can program the auxiliary card!
           Try to connect the FTP sensor, maybe it will connect the digital bus!
           Try to navigate the AGP panel, maybe it will quantify the mobile alarm!
        """;
    Path input = Files.writeString(folder.resolve("it's $1.log"), event + event);
    Path script =
        Files.writeString(
            folder.resolve("job.sql"),
            """
            SET 'execution.runtime-mode' = 'batch'; -- A stream could not be sorted; so this counts.
            LOAD MODULE grok;
            CREATE TABLE log (_raw STRING, _time TIMESTAMP_LTZ(3)) WITH (
              'connector' = 'filesystem', 'path' = '${input}', 'format' = 'grok', 'grok.breaker' = 'regex',
              'grok.breaker.regex' = '[\\n\\r]+(?=\\d+-\\d+-\\d+\\s\\d+:\\d+:\\d+)');
            CREATE TABLE result_lines (line STRING) WITH (
              'connector' = 'filesystem', 'path' = '${output}/events', 'format' = 'raw');
            SET 'table.local-time-zone' = 'UTC';
            INSERT INTO result_lines
            SELECT CAST(_time AS STRING) || ' ' || g.host || ' ' || CAST(CHAR_LENGTH(_raw) AS STRING)
            FROM log, LATERAL TABLE(GROK(_raw, '%{WORD:host} ipsum')) AS g ORDER BY 1;
            """);

    SqlScript.main(arguments("--input=" + input, "--parallelism=1", script.toString()));

    String row = "2020-05-19 16:32:12.000 moen3628 " + event.strip().length();
    assertThat(committed("events")).containsExactly(row, row);
  }

  @Test
  void theDocumentedCommandPrintsWhatThePageShows() throws Exception {
    Process process =
        new ProcessBuilder("examples/run", "ErrorsPerMinute")
            .redirectError(output.resolve("errors").toFile())
            .start();
    List<String> printed = process.inputReader(UTF_8).lines().toList();

    assertThat(process.waitFor()).as(Files.readString(output.resolve("errors"))).isZero();
    assertThat(printed).hasSize(COUNTS.size() + DEAD_LETTERS.size());
    assertThat(Files.readAllLines(Path.of("docs/datastream.md")))
        .contains("$ examples/run ErrorsPerMinute")
        .containsAll(printed);
  }
}
