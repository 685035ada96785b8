package io.github.flinkgrok.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RejectsITCase extends SqlTestBase {
  private static final String NUMBER = "'grok.pattern' = '^%{INT:n}$'";
  private static final String TWO_STRINGS = "'grok.regex' = '(.+);(.+)'";
  private static final String TIMED = "'grok.pattern' = '^at %{NOTSPACE:at}', 'grok.null-if' = '-'";

  @Test
  void tenAreToleratedInEachFileAndTheEleventhFailsTheJob() throws IOException {
    write("a.log", "1\n" + "bad\n".repeat(10));
    write("b.log", "bad\n".repeat(10) + "2\n");
    createTable("n INT", NUMBER);
    assertThat(query("SELECT * FROM t")).containsExactlyInAnyOrder(Row.of(1), Row.of(2));

    write("c.log", "3\n" + "bad\n".repeat(10) + "worse\n");
    assertThat(failureOf("SELECT * FROM t"))
        .contains("c.log, line 12", "no-match", "'worse'", "grok.max-errors", "_unmatched_rows");
  }

  @Test
  void aFileOfNothingButRejectsFailsUnlessALimitIsSet() throws IOException {
    write("empty.log", "");
    write("other.log", "bad\n");
    createTable("n INT", NUMBER);

    assertThat(failureOf("SELECT * FROM t")).contains("other.log", "all were rejected");
    assertThat(query("SELECT * FROM t /*+ OPTIONS('grok.max-errors' = '1') */")).isEmpty();
  }

  @Test
  void receivedRejectsAreRowsEvenIfTheirColumnIsNotSelected() throws IOException {
    write("a.log", "bad\n".repeat(20) + "1\n".repeat(20));
    createTable("n INT, _unmatched_rows STRING", NUMBER);

    assertThat(query("SELECT * FROM t")).hasSize(40).contains(Row.of(null, "bad"), Row.of(1, null));
    assertThat(query("SELECT n FROM t")).hasSize(40);
    assertThat(failureOf("SELECT * FROM t /*+ OPTIONS('grok.max-errors' = '19') */"))
        .contains("a.log, line 20");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "`at` TIMESTAMP_LTZ(3), ts AS `at`",
        "ts TIMESTAMP_LTZ(3)",
        "`at` BIGINT, ts AS TO_TIMESTAMP_LTZ(`at`, 0)",
        "r ROW<`at` BIGINT>, ts AS TO_TIMESTAMP_LTZ(r.`at`, 0)",
      })
  void aRejectHasTheTimeOfTheLastGoodRow(String time) throws IOException {
    write("a.log", "early\nat 1700000000\nbad\nat -\n");
    String field = time.startsWith("ts") ? "ts" : time.startsWith("r ") ? "[r][at]" : "at";
    createTable(
        time + ", _error STRING, WATERMARK FOR ts AS ts", TIMED.replace(":at", ":" + field));

    assertThat(query("SELECT ts, SPLIT_INDEX(_error, ':', 0) FROM t"))
        .containsExactly(
            Row.of(Instant.EPOCH, "no-match"),
            Row.of(Instant.ofEpochSecond(1_700_000_000), null),
            Row.of(Instant.ofEpochSecond(1_700_000_000), "no-match"),
            Row.of(Instant.ofEpochSecond(1_700_000_000), "missing-required"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          TO_TIMESTAMP(d)                                      | 2026-01-02 03:04:05;x | 1970
          CAST(REPLACE(d, 'T', ' ') AS TIMESTAMP(3))           | 2026-01-02T03:04:05;x | 1970
          TO_TIMESTAMP(d, 'dd/MM/yyyy''T''HH:mm:ss')           | 02/01/2026T03:04:05;x | 1970
          TO_TIMESTAMP(CONCAT(d, ' ', t))                      | 2026-01-02;03:04:05   | 1970
          TO_TIMESTAMP(SUBSTR(d, 1, 19))                       | 2026-01-02 03:04:05,1;x | 1970
          TO_TIMESTAMP(FROM_UNIXTIME(CAST(d AS BIGINT), 'yyyy-MM-dd HH:mm:ss')) | 1767323045;x | 1970
          COALESCE(TO_TIMESTAMP(d), TO_TIMESTAMP(t))           | x;2026-01-02 03:04:05 | 1970
          TO_TIMESTAMP(CONCAT(d, t), 'yyMMddHHmmss')           | 260102;030405         | 2000
          CAST(TO_TIMESTAMP_LTZ(CAST(d AS BIGINT), 0) AS TIMESTAMP(3)) | 1767323045;x  | 1970
          """)
  void aRowTimeThatIsComputedFromStringsIsEarlyOnAReject(String time, String line, long year)
      throws IOException {
    write("a.log", "bad\n" + line + "\nbad\n");
    createTable(
        "d STRING, t STRING, _error STRING, ts AS " + time + ", WATERMARK FOR ts AS ts",
        TWO_STRINGS);

    assertThat(query("SELECT YEAR(ts + INTERVAL '1' DAY) FROM t"))
        .containsExactly(Row.of(year), Row.of(2026L), Row.of(2026L));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "d STRING, t STRING, ts AS TO_TIMESTAMP(CONCAT_WS('x', d, t))",
        "d STRING, ts AS TO_TIMESTAMP(SUBSTR(d, 2, 20), 'dd/MMM/yyyy:HH:mm:ss')",
        "n BIGINT, ts AS TO_TIMESTAMP(CAST(n AS STRING), 'yyyyMMddHHmmss')",
        "`columns` ARRAY<STRING>, ts AS TO_TIMESTAMP(`columns`[1])",
        "_raw STRING, ts AS TO_TIMESTAMP(REGEXP_EXTRACT(_raw, '^([^;]+)', 1))"
      })
  void aRowTimeThatARejectCouldMakeNullIsRefused(String columns) throws IOException {
    write("a.log", "bad\n");
    createTable(columns + ", _error STRING, WATERMARK FOR ts AS ts", TWO_STRINGS);

    assertThat(failureOf("SELECT * FROM t"))
        .contains("may give NULL for a reject", "grok.fields.<column>.source");
  }

  @Test
  void aBreakersRejectKeepsAFieldOfThePath() throws IOException {
    write("web-1.log", "{\"n\":1}\n{broken\n");
    tables.executeSql(
        """
        CREATE TABLE t (host STRING, n INT, _error STRING) WITH ('connector' = 'grok-files',
          'path' = '%s', 'file-layout' = '%%{DATA:host}.log', 'grok.breaker' = 'json',
          'grok.fields.host.keep-on-reject' = 'true')"""
            .formatted(logs));

    assertThat(query("SELECT host, n, SPLIT_INDEX(_error, ':', 0) FROM t"))
        .containsExactly(Row.of("web-1", 1, null), Row.of("web-1", null, "malformed"));
  }

  @Test
  void aMissingRowTimeIsARejectAndNoCrash() throws IOException {
    write("a.log", "at 1700000000\nat -\nat 1700000001\n");
    createTable("`at` TIMESTAMP_LTZ(3), WATERMARK FOR `at` AS `at`", TIMED);

    assertThat(
            query(
                "SELECT COUNT(*) FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(`at`), INTERVAL '1' HOUR))"
                    + " GROUP BY window_start, window_end"))
        .containsExactly(Row.of(2L));
  }

  @Test
  void aColumnThatTheRowTimeOnlyMentionsInALiteralStaysOptional() throws IOException {
    write("a.log", "2026-01-02 03:04:05 -\n");
    createTable(
        "d STRING, u STRING, ts AS TO_TIMESTAMP(REPLACE(d, '`u`', '')), WATERMARK FOR ts AS ts",
        "'grok.pattern' = '%{TIMESTAMP_ISO8601:d} %{NOTSPACE:u}', 'grok.null-if' = '-'");

    assertThat(query("SELECT d, u FROM t")).containsExactly(Row.of("2026-01-02 03:04:05", null));
  }
}
