package io.github.flinkgrok.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.testing.EveryType;
import io.github.flinkgrok.testing.kafka.Broker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The format, the manual and the examples on Flink's Kafka connectors, against a real broker. */
@Timeout(300)
class KafkaITCase {
  private static final String NUMBER = "'format' = 'grok', 'grok.pattern' = '^n=%{NOTSPACE:n}'";
  private static final String KEYED =
      """
      'key.format' = 'grok', 'key.grok.regex' = '^host(\\d+)$', 'key.fields-prefix' = 'k_',
      'value.format' = 'grok', 'value.grok.regex' = '^n=(\\d+)$', 'value.fields-include' = 'EXCEPT_KEY'
      """;

  @TempDir static Path folder;
  private static Broker broker;

  @BeforeAll
  static void startBroker() throws IOException {
    broker = new Broker(folder);
  }

  @AfterAll
  static void stopBroker() {
    broker.close();
  }

  @Test
  void aMessageIsOneEventAndATombstoneIsNothing() throws Exception {
    broker.send("whole", "n=1\r\nn=2\n", null, "", "n=x", "n=3");
    broker.sendBytes("whole", null, new byte[] {'n', '=', (byte) 0xFF});
    String columns = "n INT, _raw STRING, _error STRING, `offset` BIGINT METADATA";

    assertThat(
            rows(
                Counters.ENABLE + table("whole", columns, NUMBER),
                "SELECT `offset`, n, _raw, SPLIT_INDEX(_error, ':', 0) AS why FROM t"))
        .containsExactly(
            "{offset:0,n:1,_raw:n=1\\nn=2,why:null}",
            "{offset:3,n:null,_raw:null,why:bad-value}",
            "{offset:4,n:3,_raw:n=3,why:null}",
            "{offset:5,n:null,_raw:null,why:bad-encoding}");
    assertThat(
            List.of(
                "events",
                "pattern.1.hits",
                "reason.bad-value.rejects",
                "reason.bad-encoding.rejects",
                "reason.no-match.rejects"))
        .map(name -> Counters.count("deserializer.grok." + name))
        .containsExactly(4L, 3L, 1L, 1L, 0L);
  }

  @Test
  void aBreakerCutsEachMessageOnItsOwn() throws Exception {
    broker.send("cut", "a\n b\nc", " d\ne");
    broker.send("csv", "x,y\n1,2", "y,x\n3,4\n5,6");

    assertThat(
            rows(
                table(
                    "cut",
                    "_raw STRING, _offset BIGINT",
                    "'format' = 'grok', 'grok.breaker' = 'indented'"),
                "SELECT * FROM t"))
        .containsExactly(
            "{_raw:a\\n b,_offset:0}",
            "{_raw:c,_offset:5}",
            "{_raw: d,_offset:0}",
            "{_raw:e,_offset:3}");
    assertThat(
            rows(
                table("csv", "x INT", "'format' = 'grok', 'grok.breaker' = 'csv'"),
                "SELECT * FROM t"))
        .containsExactly("{x:1}", "{x:4}", "{x:6}");
  }

  @Test
  void theEleventhRejectInTheIntervalFailsTheJob() throws Exception {
    broker.send("errors", Collections.nCopies(10, "bad").toArray(String[]::new));
    broker.send("errors", "n=1");
    String table = table("errors", "n INT", NUMBER);
    assertThat(rows(table, "SELECT * FROM t")).containsExactly("{n:1}");

    broker.send("errors", "worse");
    Run run = Run.of(table + "SELECT * FROM t", "sql", "-");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err())
        .contains("tolerates 10 in 1m", "a message of table 't'", "no-match", "'worse'");
  }

  @Test
  void rejectsNeitherFailNorAdvanceAWatermark() throws Exception {
    broker.send("timed", "1700000000", "bad", "-", "1700000001", "1700003600");
    String table =
        table(
            "timed",
            "s BIGINT, _error STRING, ts AS TO_TIMESTAMP_LTZ(s, 0), WATERMARK FOR ts AS ts",
            "'value.format' = 'grok', 'value.grok.regex' = '(.*)', 'value.grok.null-if' = '-'");

    assertThat(
            rows(
                "SET 'execution.runtime-mode' = 'streaming';" + table,
                """
                SELECT COUNT(*) AS n FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' HOUR))
                WHERE _error IS NULL GROUP BY window_start, window_end;
                SELECT ts, SPLIT_INDEX(_error, ':', 0) AS why FROM t WHERE _error IS NOT NULL
                """))
        .containsExactly(
            "{n:2}",
            "{n:1}",
            "{ts:2023-11-14T22:13:20Z,why:bad-value}",
            "{ts:2023-11-14T22:13:20Z,why:missing-required}");
  }

  @Test
  void keysHaveTheirOwnOptionsAndMetricsAndMayBeAbsent() throws Exception {
    broker.sendKeyed("keyed", "host7", "n=1");
    broker.sendKeyed("keyed", null, "n=2");
    broker.sendKeyed("keyed", " ", "n=3");
    broker.sendKeyed("keyed", "other", "n=4");
    broker.sendKeyed("keyed", "host7", null);
    String options = KEYED + ", 'key.fields' = 'k_n;k__unmatched_rows'";
    String table = table("keyed", "k_n INT, k__unmatched_rows STRING, n INT", options);

    assertThat(rows(Counters.ENABLE + table, "SELECT k_n AS k, k__unmatched_rows AS bad, n FROM t"))
        .containsExactly(
            "{k:7,bad:null,n:1}",
            "{k:null,bad:null,n:2}",
            "{k:null,bad:null,n:3}",
            "{k:null,bad:other,n:4}");
    assertThat(Counters.count("deserializer.key.grok.events")).isEqualTo(3);
    assertThat(Counters.count("deserializer.grok.events")).isEqualTo(4);
  }

  @Test
  void anAbsentKeyIsARejectIfTheRowTimeComesFromIt() throws Exception {
    broker.sendKeyed("key-time", "host1700000000", "n=1");
    broker.sendKeyed("key-time", null, "n=2");
    String table =
        table(
            "key-time",
            "k_ts TIMESTAMP_LTZ(0), k__error STRING, n INT, WATERMARK FOR k_ts AS k_ts",
            KEYED + ", 'key.fields' = 'k_ts;k__error'");

    assertThat(rows("SET 'execution.runtime-mode' = 'streaming';" + table, "SELECT * FROM t"))
        .containsExactly(
            "{k_ts:2023-11-14T22:13:20Z,k__error:null,n:1}",
            // A key's partition is not known, and another's time could make good rows late.
            "{k_ts:1970-01-01T00:00:00Z,k__error:missing-required: the message has no key,"
                + " which column 'ts' needs,n:2}");
  }

  @Test
  void inUpsertKafkaATombstoneDeletesItsKey() throws Exception {
    broker.sendKeyed("upsert", "host1", "n=1");
    broker.sendKeyed("upsert", "host2", "n=2");
    broker.sendKeyed("upsert", "host2", "n=3");
    broker.sendKeyed("upsert", "host1", null);
    String table =
        table("upsert", "k_id INT PRIMARY KEY NOT ENFORCED, n INT", KEYED)
            .replace("'kafka', 'scan.startup.mode' = 'earliest-offset'", "'upsert-kafka'");

    assertThat(rows("SET 'execution.runtime-mode' = 'streaming';" + table, "SELECT * FROM t"))
        .containsExactly("{k_id:2,n:3}");
  }

  @Test
  void givesEveryTypeBesideMetadata() throws Exception {
    broker.send("types", EveryType.LINE);
    String table =
        table(
            "types",
            EveryType.COLUMNS + ", topic STRING METADATA",
            "'format' = 'grok', 'grok.pattern' = '" + EveryType.PATTERN + "'");

    assertThat(rows(table, "SELECT * FROM t"))
        .containsExactly(ColumnTypesITCase.IN_A_TABLE.replaceFirst("}$", ",topic:types}"));
  }

  @Test
  void theExampleRunsFromTheLauncherAndReadsTheTopicOnce() throws Exception {
    String example = onThisBroker("examples/kafka-dead-letters.sql");
    Path script = Files.writeString(folder.resolve("example.sql"), example);

    assertThat(Run.ofShell("bin/flink-grok sql --json " + script).unquotedLines())
        .containsExactly(
            "{requests:59,sent:1108687,last_seen:2026-03-02T08:56:13Z}",
            "{from_partition:0,from_offset:41,error:no-match: the expression does not match,"
                + "line:2001:db8::1f3 - - [02/Mar/2026:09:39:20 +0100] \\GET / HTT}");
    String plan =
        example
            .substring(example.indexOf("CREATE TABLE access"), example.indexOf("END;"))
            .replace("EXECUTE STATEMENT", "EXPLAIN STATEMENT");
    assertThat(Run.of(plan + "END;", "sql", "-").out()).contains("Reused(reference_id=[1])");
  }

  @Test
  void thePodsExampleGivesErrorsPerPodAndDeadLetters() throws Exception {
    String example = onThisBroker("examples/kafka-pods.sql");

    assertThat(rows(example, ""))
        .containsExactly(
            "{pod:checkout-1,errors:2,last_seen:2026-03-05T10:00:47.031Z,trace_lines:8}",
            "{pod:checkout-2,errors:1,last_seen:2026-03-05T10:01:30.764Z,trace_lines:0}",
            "{pod:search-1,errors:1,last_seen:2026-03-05T10:00:21.409Z,trace_lines:3}",
            "{from_offset:13,error:no-match: the expression does not match,text:Picked up JAVA_TOOL_OPTIONS: -Xmx512m}",
            "{from_offset:19,error:no-match: the expression does not match,text:error: unexpected EOF}");
  }

  @Test
  void theStreamConnectorCountsEachEventOnce() throws Exception {
    broker.send("counted", "1700000000", " more", "bad", "1700000001");
    String table =
        """
        SET 'execution.runtime-mode' = 'streaming';
        CREATE TABLE t (ts TIMESTAMP_LTZ(3), _error STRING, WATERMARK FOR ts AS ts) WITH (
          'connector' = 'grok-stream', 'input.connector' = 'kafka', 'input.topic' = 'counted',
          'input.properties.bootstrap.servers' = '%s', 'input.scan.startup.mode' = 'earliest-offset',
          'input.scan.bounded.mode' = 'latest-offset', 'grok.breaker' = 'indented', 'grok.regex' = '^(\\d+)');
        """
            .formatted(broker.address);

    assertThat(
            rows(Counters.ENABLE + "SET 'parallelism.default' = '1';" + table, "SELECT * FROM t"))
        .hasSize(3);
    assertThat(List.of("events", "pattern.1.hits", "reason.no-match.rejects"))
        .map(name -> Counters.count("grok." + name))
        .containsExactly(3L, 2L, 1L);
  }

  @Test
  void theManualsTablesReadTheirTopics() throws Exception {
    String pod =
        "{\"log\":\"%s\",\"stream\":\"stderr\",\"kubernetes\":{\"pod_name\":\"web-1\",\"pod_id\":\"7\",\"container_name\":\"web\"}}";
    broker.send(
        "pods", pod.formatted("2026-03-02T10:20:30Z ERROR boom"), pod.formatted(" at Main.run"));
    broker.send("app-logs", "2026-03-02T10:20:30Z ERROR boom\n\tat Main.run");
    broker.sendKeyed("audit", "shop/web-1", "login ann");
    String tables =
        Pattern.compile("(?s)```sql\n(.*?)```")
            .matcher(onThisBroker("docs/kafka.md"))
            .results()
            .map(block -> block.group(1))
            .collect(Collectors.joining());
    String toTheEnd = " /*+ OPTIONS('scan.bounded.mode' = 'latest-offset') */;";

    assertThat(
            rows(
                tables,
                "SELECT * FROM pods"
                    + toTheEnd.replace("scan.", "input.scan.")
                    + "SELECT ts, level, message FROM app_logs"
                    + toTheEnd
                    + "SELECT * FROM audit"
                    + toTheEnd))
        .containsExactly(
            "{kubernetes.pod_name:web-1,ts:2026-03-02T10:20:30Z,level:ERROR,message:boom\\n at Main.run,_error:null,offset:0}",
            "{ts:2026-03-02T10:20:30Z,level:ERROR,message:boom\\n\\tat Main.run}",
            "{k_namespace:shop,k_pod:web-1,k__error:null,action:login,who:ann}");
  }

  private static String onThisBroker(String file) throws IOException {
    return Files.readString(Run.ROOT.resolve(file)).replace("localhost:9092", broker.address);
  }

  private static String table(String topic, String columns, String options) {
    return """
    CREATE TABLE t (%s) WITH (
      'connector' = 'kafka', 'scan.startup.mode' = 'earliest-offset', 'scan.bounded.mode' = 'latest-offset',
      'properties.bootstrap.servers' = '%s', 'topic' = '%s', %s);
    """
        .formatted(columns, broker.address, topic, options);
  }

  private static List<String> rows(String tables, String queries) {
    return Run.of(tables + queries, "sql", "--json", "-").unquotedLines();
  }
}
