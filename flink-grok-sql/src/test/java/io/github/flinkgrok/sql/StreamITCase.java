package io.github.flinkgrok.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.ExplainDetail;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;
import org.apache.flink.util.ExceptionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code 'connector' = 'grok-stream'}, on a real broker. */
class StreamITCase extends StreamTestBase {
  private static final String TIMED =
      "ts TIMESTAMP_LTZ(3), message STRING, WATERMARK FOR ts AS ts - INTERVAL '1' SECOND";
  private static final String ON_EVENT = ", 'scan.watermark.emit.strategy' = 'on-event'";
  private static final Instant TEN = Instant.parse("2026-03-05T10:00:00Z");

  private static String perMinute(String aggregates) {
    return """
    SELECT DATE_FORMAT(window_start, 'HH:mm'), %s
    FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' MINUTE)) GROUP BY window_start, window_end
    """
        .formatted(aggregates);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eachPodsLinesAreJoinedWhateverComesBetweenThem(boolean batch) throws Exception {
    String topic = "pods-" + batch;
    broker.createTopic(topic, 2);
    send(
        topic,
        1,
        line("a", "2026-03-05T10:00:00Z failed"),
        line("b", "2026-03-05T10:00:01Z broke"),
        line("a", "java.io.IOException: full"),
        "not JSON",
        null,
        "{\"pod\":\"a\"}",
        line("b", "\tat B.run(B.java:2)"),
        line("a", "\tat A.run(A.java:1)"),
        line("a", "2026-03-05T10:00:02Z done"));
    if (batch) {
      tables = environment(EnvironmentSettings.inBatchMode());
    }
    tables.getConfig().set("parallelism.default", "2");
    tables.executeSql(
        table(
            topic,
            """
            `offset` BIGINT METADATA, pod STRING, ts TIMESTAMP_LTZ(3), message STRING, _error STRING,
            _offset BIGINT, part INT METADATA FROM 'partition'
            """,
            BY_POD + LOG + BOUNDED));

    assertThat(
            texts(
                "SELECT part, `offset`, _offset, SPLIT_INDEX(_error, ':', 0), pod, message FROM t"))
        .containsExactlyInAnyOrder(
            "1 | 0 | 0 | null | a | failed\njava.io.IOException: full\n\tat A.run(A.java:1)",
            "1 | 1 | 0 | null | b | broke\n\tat B.run(B.java:2)",
            "1 | 3 | 0 | malformed | null | null",
            "1 | 5 | 0 | malformed | null | null",
            "1 | 8 | 0 | null | a | done");
    assertThat(texts("SELECT `offset` FROM t")).containsExactlyInAnyOrder("0", "1", "3", "5", "8");
  }

  @Test
  void aMessageIsUnwrappedHoweverItIsLaidOut() throws Exception {
    broker.createTopic("odd", 1);
    send(
        "odd",
        0,
        "{\n  \"pod\": \"a\",\n  \"log\": \"one\"\n}",
        line("a", ""),
        line("a", " 1") + "\n" + line("b", "two"),
        "\uFEFF" + line("b", " 2"),
        line("c", "x".repeat(40)));
    broker.sendBytes("odd", null, new byte[] {'{', (byte) 0xFF, '}'});
    tables.executeSql(
        table(
            "odd",
            "pod STRING, _raw STRING, _error STRING",
            BY_POD
                + "'grok.max-event-bytes' = '30', 'grok.fields.pod.keep-on-reject' = 'true'"
                + BOUNDED));

    assertThat(texts("SELECT pod, _raw, SPLIT_INDEX(_error, ':', 0) FROM t"))
        .containsExactlyInAnyOrder(
            "a | one\n\n 1 | null",
            "b | two\n 2 | null",
            "c | null | too-long",
            "c | null | too-long",
            "null | null | bad-encoding");
  }

  @Test
  void linesAreJoinedByTheMessagesKeyOrElseByPartition() throws Exception {
    broker.createTopic("keys", 2);
    broker.queue("keys", 0, null, "a", "one");
    broker.queue("keys", 0, null, "b", "two");
    broker.queue("keys", 1, null, null, "three");
    broker.queue("keys", 0, null, "a", " 1");
    broker.queue("keys", 1, null, null, " 3");
    broker.flush();
    tables.executeSql(table("keys", "_raw STRING", "'grok.breaker' = 'indented'" + BOUNDED));

    assertThat(texts("SELECT * FROM t")).containsExactlyInAnyOrder("one", "two\n 1", "three\n 3");
    assertThat(texts("SELECT * FROM t /*+ OPTIONS('input.join-by' = 'topic, key') */"))
        .containsExactlyInAnyOrder("one\n 1", "two", "three\n 3");
  }

  @Test
  void linesStayInOrderWhenTheInputHasItsOwnParallelism() throws Exception {
    String[] lines =
        IntStream.range(0, 2000)
            .mapToObj(n -> n % 2 == 0 ? "e" + n : " " + n)
            .toArray(String[]::new);
    broker.createTopic("narrow", 1);
    send("narrow", 0, lines);
    Path file = write("a.log", String.join("\n", lines));
    write("b.log", " other");
    tables.getConfig().set("parallelism.default", "2");
    tables.executeSql(
        """
        CREATE TABLE t (_raw STRING, `file.name` STRING METADATA) WITH ('connector' = 'grok-stream',
          'input.connector' = 'filesystem', 'input.path' = '%s', 'grok.breaker' = 'indented')
        """
            .formatted(file.getParent()));
    List<String> events =
        IntStream.range(0, 1000).mapToObj(n -> "e" + 2 * n + "\n " + (2 * n + 1)).toList();

    assertThat(texts("SELECT _raw FROM t WHERE `file.name` = 'a.log'")).isEqualTo(events);

    // Kafka's connector for Flink 1.20 lacks this option.
    if (!System.getProperty("expected.flink").startsWith("1.")) {
      tables.executeSql("DROP TABLE t");
      tables.executeSql(
          table(
              "narrow",
              "_raw STRING",
              "'grok.breaker' = 'indented', 'input.scan.parallelism' = '1'" + BOUNDED));
      assertThat(texts("SELECT * FROM t")).isEqualTo(events);
    }
  }

  @Test
  void aContainerRuntimesPartialLinesAreJoinedWithoutABreaker() throws Exception {
    broker.send(
        "cri",
        "2026-03-05T10:00:00Z stdout P hel",
        "2026-03-05T10:00:00Z stdout F lo",
        "2026-03-05T10:00:01Z stdout F next");
    tables.executeSql(table("cri", "_raw STRING", "'grok.envelope' = 'cri'" + BOUNDED));

    assertThat(texts("SELECT * FROM t")).containsExactly("hello", "next");
  }

  @Test
  void withoutAJoiningBreakerAMessageIsOneEventAndThereIsNoShuffle() throws Exception {
    broker.send("whole", "a\n b", null, " c");
    tables.executeSql(
        table("whole", "_raw STRING, `offset` BIGINT METADATA", "'grok.null-if' = '-'" + BOUNDED));
    tables.getConfig().set("parallelism.default", "2");

    assertThat(texts("SELECT * FROM t")).containsExactly("a\n b | 0", " c | 2");
    assertThat(tables.explainSql("SELECT * FROM t", ExplainDetail.JSON_EXECUTION_PLAN))
        .doesNotContain("HASH");
    assertThat(
            tables.explainSql(
                "SELECT _raw FROM t /*+ OPTIONS('grok.breaker' = 'indented') */",
                ExplainDetail.JSON_EXECUTION_PLAN))
        .contains("HASH", "project=[_raw]");
  }

  @Test
  void aPodsLastEventArrivesWithoutAnotherMessage() throws Exception {
    broker.send("last", line("a", "2026-03-05T10:00:00Z dying"), line("a", "\tat A.run(A.java:1)"));
    tables.executeSql(
        table("last", "message STRING", BY_POD + LOG + ", 'grok.breaker.flush-timeout' = '1 s'"));

    assertThat(first(1, "SELECT * FROM t")).containsExactly("dying\n\tat A.run(A.java:1)");
  }

  /** Small fetches make one reader alternate between the partitions. */
  @ParameterizedTest
  @CsvSource({"stack-trace, true", "stack-trace, false", "line, true"})
  void aPartitionThatIsAnHourAheadMakesNothingLate(String breaker, boolean chained)
      throws Exception {
    String topic = "ahead-" + breaker + chained;
    broker.createTopic(topic, 2);
    for (int partition = 0; partition < 2; partition++) {
      for (int second = 0; second < 600; second++) {
        // The first pod of each partition writes once, and its event is pending to the end.
        String pod = "p" + partition + "-" + (second == 0 ? "quiet" : second % 7);
        Instant time = TEN.plusSeconds(3600L * (1 - partition) + second);
        broker.queue(topic, partition, null, null, line(pod, time + " failed"));
        if (breaker.equals("stack-trace")) {
          broker.queue(
              topic, partition, null, null, line(pod, "\tuntil 2031-01-01T00:00:00Z or so"));
        }
        if (second % 50 == 0) {
          broker.flush();
        }
      }
    }
    broker.flush();
    tables.getConfig().set("pipeline.operator-chaining.enabled", String.valueOf(chained));
    tables.executeSql(
        table(
            topic,
            TIMED,
            BY_POD.replace("stack-trace", breaker)
                + LOG
                + ON_EVENT
                + BOUNDED
                + ", 'input.properties.max.partition.fetch.bytes' = '4096'"));

    assertThat(texts(perMinute("COUNT(*)")))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, 20)
                .mapToObj(n -> "1%d:0%d | 60".formatted(n / 10, n % 10))
                .toList());
  }

  @ParameterizedTest
  @CsvSource({"stack-trace, true", "stack-trace, false", "line, true"})
  void aWindowClosesOnALiveTopicDespiteAnIdlePartition(String breaker, boolean chained)
      throws Exception {
    String topic = "idle-" + breaker + chained;
    broker.createTopic(topic, 2);
    send(topic, 0, line("early", "2026-03-05T09:00:00Z first"));
    tables.getConfig().set("pipeline.operator-chaining.enabled", String.valueOf(chained));
    tables.executeSql(
        table(
            topic,
            TIMED,
            BY_POD.replace("stack-trace", breaker)
                + LOG
                + ON_EVENT
                + ", 'scan.watermark.idle-timeout' = '1 s', 'grok.breaker.flush-timeout' = '1 s'"));

    try (CloseableIterator<Row> windows = tables.executeSql(perMinute("COUNT(*)")).collect()) {
      // Flink 1.20 drops the watermark of partitions that all turn idle in the same period. So one
      // is kept busy until a window shows that the other is idle.
      Future<Row> early = CompletableFuture.supplyAsync(windows::next);
      Instant busy = Instant.parse("2026-03-05T09:05:00Z");
      int sent = 0;
      while (!early.isDone()) {
        send(topic, 0, line("early", busy.plusMillis(sent++) + " busy"));
        Thread.sleep(100);
      }
      send(
          topic,
          0,
          line("a", "2026-03-05T10:00:00Z one"),
          line("b", "2026-03-05T10:00:30Z two"),
          line("b", "2026-03-05T10:05:00Z three"));

      assertThat(List.of(early.get(), windows.next(), windows.next()))
          .containsExactly(Row.of("09:00", 1L), Row.of("09:05", (long) sent), Row.of("10:00", 2L));
    }
  }

  @Test
  void aPatternThatSpansLinesAdvancesTheWatermark() throws Exception {
    broker.send(
        "spans",
        "# query",
        "at 2026-03-05T10:00:00Z",
        "# query",
        "at 2026-03-05T10:05:00Z",
        "# query");
    tables.executeSql(
        table(
            "spans",
            "ts TIMESTAMP_LTZ(3), WATERMARK FOR ts AS ts",
            """
            'grok.breaker' = 'starts-with', 'grok.breaker.starts-with' = '#',
            'grok.breaker.flush-timeout' = '1 s', 'grok.pattern' = 'query\\nat %{TIMESTAMP_ISO8601:ts}'
            """));

    assertThat(first(1, perMinute("COUNT(*)"))).containsExactly("10:00 | 1");
  }

  @Test
  void theWatermarkMayBeOnTheRecordsTime() throws Exception {
    broker.createTopic("stamped", 1);
    broker.queue("stamped", 0, TEN.toEpochMilli(), null, "one");
    broker.queue("stamped", 0, TEN.plusSeconds(70).toEpochMilli(), null, " more");
    broker.queue("stamped", 0, TEN.plusSeconds(300).toEpochMilli(), null, "two");
    broker.flush();
    tables.executeSql(
        table(
            "stamped",
            "_raw STRING, ts TIMESTAMP_LTZ(3) METADATA FROM 'timestamp', WATERMARK FOR ts AS ts",
            "'grok.breaker' = 'indented', 'grok.breaker.flush-timeout' = '1 s'" + ON_EVENT));

    assertThat(first(1, perMinute("MAX(_raw)"))).containsExactly("10:00 | one\n more");
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "indented"})
  void aTimeWithoutAYearTakesItsRecords(String breaker) throws Exception {
    String topic = "years-" + breaker;
    broker.createTopic(topic, 1);
    broker.queue(
        topic, 0, Instant.parse("2020-01-01T00:00:05Z").toEpochMilli(), null, "Dec 31 23:59:58");
    broker.queue(
        topic, 0, Instant.parse("2022-06-01T00:00:00Z").toEpochMilli(), null, "May 31 12:00:00");
    broker.flush();
    tables.executeSql(
        table(
            topic,
            "ts TIMESTAMP_LTZ(0)",
            "'grok.pattern' = '%{SYSLOGTIMESTAMP:ts}', 'grok.breaker' = '"
                + breaker
                + "'"
                + BOUNDED));

    assertThat(texts("SELECT * FROM t"))
        .containsExactly("2019-12-31T23:59:58Z", "2022-05-31T12:00:00Z");
  }

  @ParameterizedTest
  @ValueSource(strings = {"line", "stack-trace"})
  void rejectsFallIntoTheWindowsOfTheirPartitionEvenFromAPodWithoutAGoodRow(String breaker)
      throws Exception {
    String topic = "alerts-" + breaker;
    broker.createTopic(topic, 2);
    for (int minute = 0; minute < 3; minute++) {
      send(
          topic,
          0,
          line("good", TEN.plusSeconds(60L * minute + 5) + " fine"),
          line("bad", "garbage"),
          "not JSON");
      send(topic, 1, line("ahead", TEN.plusSeconds(3600L + minute) + " fine"));
    }
    tables.getConfig().set("parallelism.default", "2");
    tables.executeSql(
        table(
            topic,
            "_error STRING, " + TIMED,
            BY_POD.replace("stack-trace", breaker) + LOG + ON_EVENT + BOUNDED));

    assertThat(texts(perMinute("COUNT(*), COUNT(_error)")))
        .containsExactlyInAnyOrder(
            "10:00 | 3 | 2", "10:01 | 3 | 2", "10:02 | 3 | 2", "11:00 | 3 | 0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"line", "stack-trace"})
  void aQueryThatReadsNoRejectColumnFailsIfMostEventsAreRejects(String breaker) throws Exception {
    String topic = "unread-" + breaker;
    broker.createTopic(topic, 1);
    send(topic, 0, line("a", "2026-03-05T10:00:00Z fine"));
    send(topic, 0, Collections.nCopies(50, line("a", "garbage")).toArray(String[]::new));
    tables.executeSql(
        table(
            topic,
            "message STRING, _error STRING",
            BY_POD.replace("stack-trace", breaker) + LOG + BOUNDED));

    assertThat(texts("SELECT message, _error FROM t")).hasSize(51);
    assertThat(failureOf("SELECT message FROM t")).contains("TooManyRejectsException");
  }

  @Test
  void eachPodGoesThroughTheRepeatedHourOnItsOwn() throws Exception {
    broker.createTopic("autumn", 1);
    List<String> expected = new ArrayList<>();
    for (int step = 0; step < 20; step++) {
      // Pod b is shipped 50 minutes later than pod a. Clocks go back at 01:00 UTC.
      for (String pod : List.of("a", "b")) {
        Instant time =
            Instant.parse(pod.equals("a") ? "2025-10-25T23:50:00Z" : "2025-10-25T23:00:00Z")
                .plusSeconds(600L * step);
        send(
            "autumn",
            0,
            line(pod, LocalDateTime.ofInstant(time, ZoneId.of("Europe/Berlin")) + ":00 up"));
        expected.add(pod + " | " + time);
      }
    }
    tables.executeSql(
        table(
            "autumn",
            "pod STRING, ts TIMESTAMP_LTZ(0)",
            BY_POD + LOG + BOUNDED + ", 'grok.timezone' = 'Europe/Berlin'"));

    assertThat(texts("SELECT * FROM t")).containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void withoutKeysTheRecordsTimeDecidesTheRepeatedHour() throws Exception {
    broker.createTopic("hosts", 1);
    // The second message is of a host that is 20 minutes behind. Clocks go back at 01:00 UTC.
    List<String> times =
        List.of(
            "2025-10-26T00:40:00Z",
            "2025-10-26T00:20:00Z",
            "2025-10-26T00:41:00Z",
            "2025-10-26T01:41:00Z");
    for (String each : times) {
      Instant time = Instant.parse(each);
      String text = LocalDateTime.ofInstant(time, ZoneId.of("Europe/Berlin")) + ":00 up";
      broker.queue("hosts", 0, time.plusSeconds(1).toEpochMilli(), null, text);
    }
    broker.flush();
    tables.executeSql(
        table(
            "hosts", "ts TIMESTAMP_LTZ(0)", LOG + BOUNDED + ", 'grok.timezone' = 'Europe/Berlin'"));

    assertThat(texts("SELECT * FROM t")).containsExactlyInAnyOrderElementsOf(times);
  }

  @Test
  void aWatermarkOnEitherOfTwoColumnsNeedsOnlyOne() throws Exception {
    broker.send("either", "a=2026-03-05T10:00:00Z", "b=2026-03-05T10:00:10Z");
    tables.executeSql(
        table(
            "either",
            "a TIMESTAMP_LTZ(3), b TIMESTAMP_LTZ(3), ts AS COALESCE(a, b), WATERMARK FOR ts AS ts",
            "'grok.pattern' = 'a=%{NOTSPACE:a}|b=%{NOTSPACE:b}', 'grok.breaker' = 'indented'"
                + BOUNDED));

    assertThat(texts(perMinute("COUNT(*)"))).containsExactly("10:00 | 2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"line", "stack-trace"})
  void anUnreceivedRejectIsNamedByItsRecord(String breaker) throws Exception {
    String topic = "placed-" + breaker;
    broker.createTopic(topic, 2);
    send(
        topic,
        1,
        line("a", "2026-03-05T10:00:00Z fine"),
        line("a", "garbage"),
        line("a", "2026-03-05T10:00:01Z fine"));
    tables.executeSql(
        table(
            topic,
            "message STRING",
            BY_POD.replace("stack-trace", breaker) + LOG + BOUNDED + ", 'grok.max-errors' = '0'"));

    assertThat(failureOf("SELECT * FROM t"))
        .contains("topic '" + topic + "', partition 1, offset 1 (no-match", "'garbage'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'input.connector' = 'kafak'                     | no source connector of that name
          'input.connector' = 'upsert-kafka'              | cannot give insert-only, raw messages
          'input.connector' = 'changes'                   | is no insert-only scan source
          'input.format' = 'debezium-json'                | Remove the option 'input.format'
          'input.scan.startup.mod' = 'x'                  | Unsupported options found for 'kafka'
          'input.join-by' = 'pod'                         | Option 'input.join-by' names 'pod'
          'input.join-by' = 'headers'                     | Option 'input.join-by' names 'headers'
          'input.join-by' = 'key', 'grok.breaker' = 'line' | Option 'input.join-by' has no effect
          'grok.envelope.key' = 'pod'                     | grok.envelope
          'grok.charset' = 'UTF-16LE'                     | cannot join messages in UTF-16LE
          'grok.breaker' = 'csv'                          | a row under a header cannot be read there
          'topic' = 'x'                                   | write 'input.topic'
          'input.scan.watermark.idle-timeout' = '1 s'     | Write it without 'input.'
          """)
  void aMistakeIsRefusedAtPlanningAndSecretsStayHidden(String options, String message) {
    tables.executeSql(
        table(
            "none",
            TIMED,
            LOG
                + ", 'grok.breaker' = 'indented', 'input.properties.sasl.jaas.config' = 'hunter2'"));

    Throwable failure =
        catchThrowable(() -> tables.explainSql("SELECT * FROM t /*+ OPTIONS(" + options + ") */"));

    assertThat(ExceptionUtils.stringifyException(failure))
        .contains(message, "******")
        .doesNotContain("hunter2");
  }

  @Test
  void aConnectorWithoutKeysOrPartitionsIsJoinedOnlyAtParallelismOne() {
    tables.executeSql(
        """
        CREATE TABLE t (ts TIMESTAMP_LTZ(3), _error STRING, WATERMARK FOR ts AS ts) WITH (
          'connector' = 'grok-stream', 'input.connector' = 'datagen', 'input.number-of-rows' = '3',
          'input.fields.message.length' = '20', 'grok.breaker' = 'indented', %s)
        """
            .formatted(LOG));

    assertThat(texts("SELECT _error IS NULL FROM t")).containsOnly("false");
    assertThat(failureOf("SELECT * FROM t /*+ OPTIONS('input.join-by' = 'key') */"))
        .contains("Option 'input.join-by' names 'key'");
    tables.getConfig().set("parallelism.default", "2");
    assertThat(failureOf("SELECT * FROM t")).contains("lines of different sources would be joined");
  }

  @Test
  void planningLeavesNoOperatorInTheProgramsEnvironment() {
    StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment();
    StreamTableEnvironment streams = StreamTableEnvironment.create(env);
    streams.executeSql(table("none", TIMED, BY_POD + LOG));

    streams.explainSql("SELECT * FROM t", ExplainDetail.JSON_EXECUTION_PLAN);

    assertThat(env.getTransformations()).isEmpty();
  }
}
