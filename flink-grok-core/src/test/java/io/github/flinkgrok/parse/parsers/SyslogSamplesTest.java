package io.github.flinkgrok.parse.parsers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.github.flinkgrok.parse.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Parses what a real rsyslog and logger wrote, and compares it with what they were sent. */
class SyslogSamplesTest {
  private static final Path SAMPLES =
      Path.of(System.getProperty("project.root"), "flink-grok-cli/src/test/resources/real-logs");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "rsyslog-traditional",
        "rsyslog-file",
        "rsyslog-5424",
        "logger-3164",
        "logger-5424"
      })
  void givesWhatWasSent(String name) throws IOException {
    JsonNode recording = new JsonMapper().readTree(SAMPLES.resolve(name + ".json").toFile());
    long from = recording.get("from").asLong();
    long to = recording.get("to").asLong();
    Table table =
        Table.of(
            "`timestamp` TIMESTAMP_LTZ(6), facility INT, severity INT, hostname STRING,"
                + " appname STRING, procid STRING, `sd.req@32473.note` STRING, message STRING",
            "parser=syslog",
            "timezone=" + recording.get("zone").asText(),
            "time.reference=" + Instant.ofEpochSecond(to));
    List<String> lines = Files.readAllLines(SAMPLES.resolve(name + ".log"));
    assertThat(lines).isNotEmpty().hasSameSizeAs(recording.get("sent"));
    for (int i = 0; i < lines.size(); i++) {
      JsonNode sent = recording.get("sent").get(i);
      String[] row = table.row(lines.get(i)).split("\\|", 8);
      assertThat(Instant.parse(row[0]).getEpochSecond()).isBetween(from, to);
      if (sent.has("syslog5424_pri")) {
        assertThat(8 * Integer.parseInt(row[1]) + Integer.parseInt(row[2]))
            .isEqualTo(sent.get("syslog5424_pri").asInt());
      }
      // rsyslog's RFC 5424 template puts a space before a message that came in the older form.
      String message = name.equals("rsyslog-5424") ? row[7].stripLeading() : row[7];
      assertThat(List.of(row[3], row[4], row[5], row[6], message))
          .containsExactly(
              either(sent, "logsource", "syslog5424_host"),
              either(sent, "program", "syslog5424_app"),
              either(sent, "pid", "syslog5424_proc"),
              sent.hasNonNull("syslog5424_sd") ? "[a] \"b\"" : "NULL",
              either(sent, "message", "syslog5424_msg"));
    }
  }

  /** The recordings use the field names of the built-in pattern for their form. */
  private static String either(JsonNode sent, String rfc3164, String rfc5424) {
    return sent.get(sent.has(rfc3164) ? rfc3164 : rfc5424).asText("NULL");
  }
}
