package io.github.flinkgrok.sql;

import static java.util.stream.Collectors.joining;
import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.coalesce;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Streaming queries that give neither a wrong row nor an unseen loss under default settings. */
class StreamingDefaultsITCase extends SqlTestBase {
  private static final String NUMBER = "'grok.pattern' = '^%{INT:n}$'";
  private static final String TWO_TIMES =
      "'grok.regex' = '^(?<a>.*);(?<b>.*)$', 'grok.null-if' = '-'";
  private static final Instant BEFORE_AUTUMN = Instant.parse("2025-10-25T23:00:00Z");

  @ParameterizedTest
  @ValueSource(strings = {"filesystem", "grok-files", "messages"})
  void mostlyRejectsFailAQueryThatDoesNotReadThem(String connector) {
    create(
        connector,
        "n INT, _unmatched_rows STRING",
        NUMBER,
        IntStream.range(0, 1000).mapToObj(i -> i % 200 == 0 ? "500" : "status=500"));
    String errors = "SELECT n FROM t %s WHERE n = 500";

    assertThat(failureOf(errors.formatted("")))
        .contains("reads neither _error nor _unmatched_rows", "'status=500'", "grok.max-errors");
    assertThat(query(errors.formatted("/*+ OPTIONS('grok.max-errors' = '-1') */"))).hasSize(5);
    assertThat(query("SELECT n FROM t WHERE _unmatched_rows IS NULL")).hasSize(5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"filesystem", "grok-files", "messages"})
  void aBannerOfRejectsDoesNotFailAQueryThatDoesNotReadThem(String connector) {
    create(
        connector,
        "n INT, _error STRING",
        NUMBER,
        IntStream.range(0, 100).mapToObj(i -> i < 50 ? "banner" : "7"));

    assertThat(query("SELECT n FROM t")).hasSize(100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"filesystem", "grok-files", "messages"})
  void aWatermarkDoesNotHideThatRejectsAreUnread(String connector) {
    create(
        connector,
        "ts TIMESTAMP(3), _error STRING, WATERMARK FOR ts AS ts",
        "'grok.pattern' = '%{TIMESTAMP_ISO8601:ts}'",
        IntStream.range(0, 200).mapToObj(i -> i == 0 ? "2026-01-02 03:04:05" : "bad"));

    assertThat(failureOf(perWindow("COUNT(*)", "HOUR"))).contains("reads neither");
  }

  @ParameterizedTest
  @ValueSource(strings = {"filesystem", "grok-files", "messages"})
  void rejectsAreCountedInTheWindowInWhichTheyHappened(String connector) {
    create(
        connector,
        "ts TIMESTAMP(3), _error STRING, WATERMARK FOR ts AS ts - INTERVAL '5' SECOND",
        "'grok.pattern' = '%{TIMESTAMP_ISO8601:ts}'",
        IntStream.range(0, 4)
            .boxed()
            .flatMap(
                minute ->
                    Stream.concat(
                        Stream.of("2026-01-02 03:0%d:30".formatted(minute)),
                        Collections.nCopies(minute, "bad").stream())));

    assertThat(query(perWindow("MINUTE(window_start), COUNT(_error)", "MINUTE")))
        .containsExactly(Row.of(0L, 0L), Row.of(1L, 1L), Row.of(2L, 2L), Row.of(3L, 3L));
  }

  @ParameterizedTest
  @ValueSource(strings = {"filesystem", "grok-files", "messages"})
  void everyHourOfTheAutumnNightHasItsOwnEvents(String connector) {
    create(
        connector,
        "ts TIMESTAMP_LTZ(3), WATERMARK FOR ts AS ts",
        "'grok.pattern' = '%{TIMESTAMP_ISO8601:ts}', 'grok.timezone' = 'Europe/Berlin'",
        autumnNight(10));

    assertThat(query(perWindow("COUNT(*)", "HOUR")))
        .isEqualTo(Collections.nCopies(4, Row.of(360L)));
  }

  @Test
  void rangesThatBeginInTheRepeatedHourOrAtARejectGiveTheRowsOfASerialRead() {
    create(
        "grok-files",
        "ts TIMESTAMP_LTZ(3), _error STRING, WATERMARK FOR ts AS ts",
        "'grok.pattern' = '%{TIMESTAMP_ISO8601:ts}', 'grok.timezone' = 'Europe/Berlin',"
            + " 'source.split-size' = '4 kb'",
        autumnNight(10).flatMap(line -> Stream.of(line, "a line that has no time")));
    tables.getConfig().set("parallelism.default", "2");

    assertThat(query("SELECT ts, _error FROM t"))
        .map(row -> row.<Instant>getFieldAs(0))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, 2 * 1440)
                .mapToObj(i -> BEFORE_AUTUMN.plusSeconds(10L * (i / 2)))
                .toList());
  }

  @Test
  void aFunctionFollowsTheOrderOfItsInputThroughTheRepeatedHour() {
    create("filesystem", "_raw STRING", "'grok.breaker' = 'line'", autumnNight(600));

    assertThat(
            query(
                "SELECT _time FROM t, LATERAL TABLE(GROK(_raw, '.', '_time TIMESTAMP_LTZ(3)',"
                    + " 'grok.timezone:Europe/Berlin'))"))
        .isEqualTo(
            IntStream.range(0, 24)
                .mapToObj(i -> Row.of(BEFORE_AUTUMN.plusSeconds(600L * i)))
                .toList());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a TIMESTAMP(3), b TIMESTAMP(3), ts AS COALESCE(a, b)",
        "a TIMESTAMP(3), b TIMESTAMP(3), ts AS IFNULL(a, b) + INTERVAL '0' SECOND",
        "a STRING, b STRING, ts AS TO_TIMESTAMP(COALESCE(a, b))",
        "a STRING, b TIMESTAMP(3), ts AS COALESCE(CAST(a AS TIMESTAMP(3)), b)"
      })
  void onlyARowWithoutAnyOfItsTimesIsRejected(String columns) {
    for (String connector : List.of("filesystem", "grok-files", "messages")) {
      create(connector, columns + ", _error STRING, WATERMARK FOR ts AS ts", TWO_TIMES, twoTimes());

      assertThat(query("SELECT YEAR(ts), _error FROM t"))
          .containsExactly(
              Row.of(1970L, "no-match: the expression does not match"),
              Row.of(2021L, null),
              Row.of(2022L, null),
              Row.of(
                  2022L,
                  "missing-required: columns 'a', 'b' have no value, and the watermark needs one"));
      assertThat(query("SELECT _error FROM t WHERE _error IS NOT NULL")).hasSize(2);
    }
  }

  @Test
  void aTimeWithAFallbackThatIsAlwaysSetRejectsNothing() {
    create(
        "grok-files",
        "a TIMESTAMP(3), ts AS COALESCE(a, TIMESTAMP '2030-01-01 00:00:00'), WATERMARK FOR ts AS ts",
        TWO_TIMES,
        twoTimes().skip(1));

    assertThat(query("SELECT YEAR(ts) FROM t"))
        .containsExactly(Row.of(2021L), Row.of(2030L), Row.of(2030L));
  }

  @Test
  void theTableApisCoalesceIsFollowedToo() throws IOException {
    write("a.log", twoTimes().collect(joining("\n")));
    tables.createTemporaryTable(
        "t",
        TableDescriptor.forConnector("grok-files")
            .option("path", logs.toString())
            .option("grok.regex", "^(?<a>[^;]+)?;(?<b>\\d.+)?")
            .option("grok.null-if", "-")
            .schema(
                Schema.newBuilder()
                    .column("a", DataTypes.TIMESTAMP(3))
                    .column("b", DataTypes.STRING())
                    .columnByExpression("ts", coalesce($("a"), $("b").cast(DataTypes.TIMESTAMP(3))))
                    .watermark("ts", $("ts"))
                    .build())
            .build());

    assertThat(query("SELECT YEAR(ts) FROM t")).containsExactly(Row.of(2021L), Row.of(2022L));
  }

  @ParameterizedTest
  @ValueSource(strings = {"CASE WHEN a IS NULL THEN b ELSE a END", "IF(a IS NULL, b, a)"})
  void aConditionalRowTimeIsRefusedUnlessItsColumnsAreRequired(String time) {
    create(
        "filesystem",
        "a TIMESTAMP(3), b TIMESTAMP(3), ts AS " + time + ", WATERMARK FOR ts AS ts",
        TWO_TIMES,
        Stream.of("2021-01-02 03:04:05;2022-01-02 03:04:05"));

    assertThat(failureOf("SELECT * FROM t")).contains("use COALESCE", "grok.fields.a.required");
    assertThat(
            query(
                "SELECT YEAR(ts) FROM t /*+ OPTIONS('grok.fields.a.required' = 'true',"
                    + " 'grok.fields.b.required' = 'true') */"))
        .containsExactly(Row.of(2021L));
  }

  private static Stream<String> twoTimes() {
    return Stream.of("bad", "2021-01-02 03:04:05;-", "-;2022-01-02 03:04:05", "-;-");
  }

  /** Four hours of Berlin's wall times, of which the second and the third read the same. */
  private static Stream<String> autumnNight(int stepSeconds) {
    DateTimeFormatter wall =
        DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss").withZone(ZoneId.of("Europe/Berlin"));
    return IntStream.iterate(0, second -> second < 4 * 3600, second -> second + stepSeconds)
        .mapToObj(second -> wall.format(BEFORE_AUTUMN.plusSeconds(second)));
  }

  private static String perWindow(String select, String unit) {
    return ("SELECT %s FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' %s))"
            + " GROUP BY window_start, window_end")
        .formatted(select, unit);
  }

  private void create(String connector, String columns, String options, Stream<String> lines) {
    String input = connector.equals("grok-files") ? "" : "'format' = 'grok', ";
    if (connector.equals("messages")) {
      input += "'messages' = '%s'".formatted(lines.collect(joining("|")));
    } else {
      try {
        input += "'path' = '%s'".formatted(write("a.log", lines.collect(joining("\n"))));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    tables.executeSql("DROP TABLE IF EXISTS t");
    tables.executeSql(
        "CREATE TABLE t (%s) WITH ('connector' = '%s', %s, %s)"
            .formatted(columns, connector, input, options));
  }
}
