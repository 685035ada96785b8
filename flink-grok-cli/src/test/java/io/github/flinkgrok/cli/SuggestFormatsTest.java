package io.github.flinkgrok.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.github.flinkgrok.testing.SharedData;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The suggestions for many formats, tried with {@code parse}. */
class SuggestFormatsTest {
  private static final Pattern CASE = Pattern.compile("(?m)^== (.*)\\n((?s:.*?))^=> (\\d+) ¦ (.*)");
  private static final Pattern NAMED = Pattern.compile("(?s)([\\w.@]*)=(.*)");

  @TempDir Path folder;

  @TestFactory
  List<DynamicTest> madeUpSamples() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("formats.txt")) {
      List<MatchResult> cases =
          CASE.matcher(new String(in.readAllBytes(), UTF_8)).results().toList();
      assertThat(cases).isNotEmpty();
      return cases.stream().map(each -> dynamicTest(each.group(1), () -> check(each))).toList();
    }
  }

  private void check(MatchResult sample) throws IOException {
    String text = sample.group(2).replace('␉', '\t').replace('␛', '\u001b');
    Path file = Files.writeString(folder.resolve("sample.log"), text);
    Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2025-12-31T00:00:00Z")));

    Suggested suggested = Suggested.of(file);

    String name = sample.group(1);
    assertThat(suggested.column("_unmatched_rows")).as(name).isEmpty();
    assertThat(suggested.rows()).as(name).hasSize(Integer.parseInt(sample.group(3)));
    JsonNode first = suggested.rows().get(0);
    for (String part : sample.group(4).replace('␉', '\t').replace("\\n", "\n").split(" ¦ ", -1)) {
      Matcher named = NAMED.matcher(part);
      if (named.matches()) {
        assertThat(first.path(named.group(1)).asText())
            .as("%s: %s", name, first)
            .isEqualTo(named.group(2));
      } else {
        assertThat(first.valueStream().map(SuggestFormatsTest::text))
            .as("%s: %s", name, first)
            .contains(part);
      }
    }
  }

  private static String text(JsonNode value) {
    return value.isNumber()
        ? value.decimalValue().stripTrailingZeros().toPlainString()
        : value.asText();
  }

  @ParameterizedTest
  @MethodSource("io.github.flinkgrok.cli.RealLog#all")
  void realLogsGiveTheirEventsTimesAndWhatWasSent(RealLog log) throws IOException {
    Suggested suggested = Suggested.of(log.copyTo(folder), "--timezone", log.zone());

    assertThat(suggested.column("_unmatched_rows")).isEmpty();
    log.checkTimes(suggested.column("timestamp"));
    // The syslog parser has its own names, splits the priority, and resolves structured data.
    Set<String> otherForm = Set.of("syslog5424_pri", "syslog5424_sd");
    for (JsonNode sent : log.facts().get("sent")) {
      List<String> values =
          sent.propertyStream()
              .filter(field -> !field.getValue().isNull() && !otherForm.contains(field.getKey()))
              .map(field -> field.getValue().asText())
              .toList();
      assertThat(suggested.rows())
          .as("a row with %s", sent)
          .anyMatch(
              row ->
                  row.valueStream()
                      .map(value -> value.asText().strip())
                      .toList()
                      .containsAll(values));
    }
  }

  /** Each list has a value for every event, read off the sample. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          address-list  | response   | 500,200,200,200,500,200,200,200,500,200,200,200
          auditd        | type       | USER_END,CRED_DISP,USER_CMD,USER_AUTH
          auditd        | res        | success,success,success,success
          auditd        | pid        | 41,41,41,41
          auditd        | timestamp  | 2026-03-02T13:00:00.178Z,2026-03-02T13:00:01.178Z,2026-03-02T13:00:02.178Z,2026-03-02T13:00:03.178Z
          logfmt        | msg        | bad "a",bad "a",bad "a",bad "a"
          mysql-slow    | query      | select 0;,select 1;,select 2;,select 3;
          mysql-slow    | query_time | 1.5,1.5,1.5,1.5
          mysql-slow    | timestamp  | 2026-03-02T13:00:00.169Z,2026-03-02T13:00:01.169Z,2026-03-02T13:00:02.169Z,2026-03-02T13:00:03.169Z
          nginx-php     | clientip   | 192.0.2.8,192.0.2.8,192.0.2.9,192.0.2.8
          redis-mixed   | message    | saved,idle,ready,stopping
          redis-mixed   | timestamp  | 2026-03-12T13:00:00.100Z,2026-03-12T10:15:40Z,2026-03-13T04:00:00Z,2026-03-02T13:00:00Z
          s3-access     | clientip   | 192.0.2.0,192.0.2.1,192.0.2.2,192.0.2.3,192.0.2.4,192.0.2.5
          s3-access     | bytes      | 142,142,142,142,142,142
          single-quotes | request    | GET /m0 HTTP/1.1,GET /m1 HTTP/1.1,GET /m2 HTTP/1.1,GET /m3 HTTP/1.1
          """)
  void oneColumnHasAFieldOfEveryEvent(String sample, String column, String values)
      throws IOException {
    Path file =
        Files.copy(Path.of("src/test/resources/suggest", sample + ".log"), folder.resolve("a.log"));
    Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2026-04-01T00:00:00Z")));

    Suggested suggested = Suggested.of(file);

    assertThat(suggested.column(column))
        .containsExactly(values.split(",", -1))
        .hasSameSizeAs(suggested.rows());
  }

  /** Linux has no level: its authors' column of that name is the host. */
  @ParameterizedTest
  @CsvSource({
    "Android,   -03-17T16:13:38.811,     level",
    "Apache,    2005-12-04T04:47:44,     level",
    "HDFS,      2008-11-09T20:36:15,     level",
    "Hadoop,    2015-10-18T18:01:47.978, level",
    "Linux,     -06-14T15:16:01,         hostname",
    "OpenStack, 2017-05-16T00:00:00.008, level",
    "Spark,     2017-06-09T20:10:40,     level",
    "Zookeeper, 2015-07-29T17:41:44.747, level"
  })
  void realLogsGiveTheirAuthorsFields(String log, String firstTime, String level)
      throws IOException {
    Path data = SharedData.path("data/loghub");
    List<Map<String, String>> authors =
        new CsvMapper()
            .readerForMapOf(String.class)
            .with(CsvSchema.emptySchema().withHeader())
            .<Map<String, String>>readValues(data.resolve(log + "_2k.log_structured.csv").toFile())
            .readAll();

    Suggested suggested = Suggested.of(data.resolve(log + "_2k.log"));

    assertThat(suggested.columns()).contains("`timestamp` TIMESTAMP(3)");
    assertThat(suggested.column("timestamp")).hasSize(2000).first().asString().endsWith(firstTime);
    assertThat(suggested.column(level))
        .isEqualTo(authors.stream().map(row -> row.get("Level")).toList());
    // The authors leave Apache's client in the message, where we give it a column.
    List<String> messages =
        suggested.rows().stream()
            .map(
                row ->
                    (row.has("clientip") ? "[client " + row.get("clientip").asText() + "] " : "")
                        + row.get("message").asText())
            .toList();
    assertThat(
            IntStream.range(0, 2000)
                .filter(i -> messages.get(i).strip().equals(authors.get(i).get("Content").strip()))
                .count())
        .isGreaterThanOrEqualTo(1980);
  }

  @Test
  void theCutOffLineOfARealAccessLogStaysAReject() throws IOException {
    Suggested suggested = Suggested.of(SharedData.path("data/access/access.log"));

    assertThat(suggested.option("pattern")).isEqualTo("%{COMBINEDAPACHELOG}");
    assertThat(suggested.columns()).contains("`timestamp` TIMESTAMP_LTZ(3)", "`bytes` BIGINT");
    assertThat(suggested.column("response")).hasSize(9999);
    assertThat(suggested.report()).contains("9999 of 10000 events parsed (99.9%)", "line 8899");
  }
}
