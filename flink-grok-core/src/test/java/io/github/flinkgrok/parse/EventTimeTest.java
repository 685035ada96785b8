package io.github.flinkgrok.parse;

import static io.github.flinkgrok.parse.Table.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventTimeTest {
  private static final String TIME = "_time TIMESTAMP_LTZ(3)";
  private static final String TWO_TIMES = "2020-05-19 16:32:12 sent at=2021-01-02T03:04:05.6789Z";

  @Test
  void theRuntimesTimeStandsInAndGivesTheYear() {
    Table table = Table.of("_time TIMESTAMP_LTZ(3)", "envelope=cri");
    assertThat(
            table.rows(
                "2019-03-02T13:00:00.5Z stderr F panic",
                "2019-03-02T13:00:09Z stdout F Mar  2 13:00:01 up",
                "2021-01-01T00:00:01Z stdout F Dec 31 23:59:59 down"))
        .containsExactly(
            "2019-03-02T13:00:00.500Z", "2019-03-02T13:00:01Z", "2020-12-31T23:59:59Z");
  }

  @Test
  void theRuntimesTimeTellsWhichOfARepeatedHourIsMeant() {
    Table table = Table.of("_time TIMESTAMP_LTZ(3)", "envelope=cri", "timezone=Europe/Berlin");
    assertThat(table.row("2025-10-26T01:30:00.1Z stdout F 2025-10-26 02:30:00 up"))
        .isEqualTo("2025-10-26T01:30:00Z");
  }

  @Test
  void isTheFirstTimeInTheEvent() {
    assertThat(Table.of(TIME).rows(TWO_TIMES, "no time"))
        .containsExactly("2020-05-19T16:32:12Z", "NULL");
    assertThat(Table.of(TIME, "timezone=america/new_york").row(TWO_TIMES))
        .isEqualTo("2020-05-19T20:32:12Z");
  }

  @Test
  void isSearchedFromTheAnchorsEndToTheScanDepth() {
    assertThat(Table.of(TIME, "time.anchor=at=").rows(TWO_TIMES, "2020-05-19 16:32:12"))
        .containsExactly("2021-01-02T03:04:05.678Z", "NULL");
    String late = "x ".repeat(80) + TWO_TIMES;
    assertThat(Table.of(TIME).row(late)).isEqualTo("NULL");
    assertThat(Table.of(TIME, "time.scan-bytes=2147483647").row(late)).startsWith("2020");
    assertThat(Table.of(TIME, "time.anchor=sent", "time.scan-bytes=5").row(late))
        .startsWith("2021");
  }

  @Test
  void anAnchorThatExhaustsTheMatcherIsAReject() {
    Table table = Table.of(TIME, "time.anchor=^((?:a|aa)*)(a*)*\\2\\1b");
    assertThat(table.rows("a".repeat(300) + "cb " + TWO_TIMES, "b " + TWO_TIMES))
        .satisfiesExactly(
            row -> assertThat(row).startsWith("match-limit: the anchor of '_time'"),
            row -> assertThat(row).isEqualTo("2020-05-19T16:32:12Z"));
  }

  @Test
  void comesFromFieldsInAFormat() {
    Table table =
        Table.of(
            TIME,
            "pattern=%{NOTSPACE:t} on %{NOTSPACE:d}",
            "time.source=d,t",
            "time.format=%d/%m/%Y %H:%M",
            "time.format.2=yyMMdd HHmm");
    assertThat(table.rows("10:20 on 03/04/2025", "1020 on 250403"))
        .containsOnly("2025-04-03T10:20:00Z");
    assertRefused(() -> Table.of(TIME, "pattern=%{INT:a}", "time.source=b"), "time.source", "'b'");
    assertRefused(() -> Table.of(TIME, "fields._time.format=yyyy"), "grok.time.format");
  }

  @Test
  void isNullOutsideItsBounds() {
    String[] lines = {"2025-01-01 00:00:00", "2025-03-01 00:00:00", "2025-03-09 00:00:00"};
    assertThat(Table.of(TIME, "time.earliest=2025-03-01", "time.latest=2025-03-02").rows(lines))
        .containsExactly("NULL", "2025-03-01T00:00:00Z", "NULL");
    assertThat(
            Table.of(TIME, "time.earliest=-1mon", "time.latest=+1week", "time.reference=2025-03-01")
                .rows(lines))
        .containsExactly("NULL", "2025-03-01T00:00:00Z", "NULL");
  }

  @Test
  void aTimeWithoutAYearTakesItFromTheFileUnlessTheOptionIsSet() {
    assertThat(inFileOf2020()).isEqualTo("2019-12-31T23:59:58Z|2019-12-31T23:59:58");
    assertThat(inFileOf2020("time.reference=2026-01-01T00:00:03Z")).startsWith("2025-12-31");
  }

  private static String inFileOf2020(String... reference) {
    String[] options = Arrays.copyOf(reference, reference.length + 1);
    options[reference.length] = "pattern=%{SYSLOGTIMESTAMP:ts}";
    Table table = Table.of(TIME + ", ts TIMESTAMP(0)", options);
    Parser parser = new Parser(table.plan());
    parser.timeReference(Instant.parse("2020-06-01T00:00:00Z").toEpochMilli());
    return table.rows(parser, "Dec 31 23:59:58").get(0);
  }

  @Test
  void followsTheRuleThatCutTheEventWhereTheOptionsAreSilent(@TempDir Path folder)
      throws IOException {
    Path rules =
        Files.writeString(
            folder.resolve("breakers.yml"),
            """
            app:
              rules:
                - name: stamped
                  condition: _raw.startsWith('A')
                  eventBreakerRegex: /\\n/
                  timestampAnchorRegex: /at=/
                  timestamp: {type: format, format: '%d.%m.%Y %H:%M'}
                  timestampTimezone: Europe/Berlin
                - name: unstamped
                  condition: _raw.startsWith('B')
                  eventBreakerRegex: /\\n/
                  timestamp: {type: current}
            """);
    String columns = TIME + ", _breaker STRING";
    String path = "breaker.rules-path=" + rules;
    String text = " 2020-01-01 00:00:00 at=05.03.2025 10:20";
    Table table = Table.of(columns, path, "time.reference=2025-06-01");
    Parser parser = new Parser(table.plan());
    assertThat(table.rows(parser, "A" + text)).containsExactly("2025-03-05T09:20:00Z|app:stamped");
    assertThat(table.rows(parser, "B" + text))
        .containsExactly("2025-06-01T00:00:00Z|app:unstamped");
    assertThat(table.rows(parser, "C" + text)).containsExactly("2020-01-01T00:00:00Z|fallback");
    assertThat(Table.of(columns, path, "timezone=UTC").row("A" + text))
        .startsWith("2025-03-05T10:20");
  }

  @Test
  void zoneLocaleAndFormatsReachTheColumns() {
    Table table =
        Table.of(
            "t TIMESTAMP_LTZ(0), w TIMESTAMP(0)",
            "regex=(?<t>.*)",
            "timezone=Europe/Berlin",
            "locale=de_DE",
            "fields.t.format=d. MMMM yyyy HH:mm",
            "fields.t.format.2=epoch-seconds",
            "fields.w.source=t",
            "fields.w.format=d. MMMM yyyy HH:mm",
            "fields.w.format.2=epoch-millis");
    assertThat(table.rows("30. März 2025 02:30", "1000"))
        .containsExactly(
            "2025-03-30T01:30:00Z|2025-03-30T02:30", "1970-01-01T00:16:40Z|1970-01-01T00:00:01");
  }
}
