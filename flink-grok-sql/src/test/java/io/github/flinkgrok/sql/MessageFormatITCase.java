package io.github.flinkgrok.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.testing.EveryType;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.util.List;
import org.apache.flink.FlinkVersion;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;

/** The format on a connector other than Kafka's, whose tests are with the command line. */
class MessageFormatITCase extends SqlTestBase {
  private static final String WORD_AND_NUMBER = "'grok.regex' = '^(\\w+) (\\w+)$'";

  @Test
  void theRowsDoNotDependOnTheSelectedColumns() {
    createMessages("w STRING, n INT", "a 1|b two||c 3\n", WORD_AND_NUMBER);

    assertThat(tables.explainSql("SELECT n FROM m")).contains("project=[n]");
    assertThat(query("SELECT n FROM m")).containsExactly(Row.of(1), Row.of(3));
    assertThat(query("SELECT w FROM m")).containsExactly(Row.of("a"), Row.of("c"));
    assertThat(query("SELECT 7 FROM m")).containsExactly(Row.of(7), Row.of(7));
  }

  @Test
  void theConnectorLetsOpenEndedKeysThrough() {
    createMessages(
        "w STRING, n INT",
        "a -|7",
        """
        'grok.definitions.W' = '[a-z]', 'grok.pattern' = '%{W:w} (?<x>.)', 'grok.pattern.12' = '%{INT:x}',
        'grok.fields.n.source' = 'x', 'grok.null-if' = '-', 'grok.max-errors.interval' = '1 h'""");

    assertThat(query("SELECT * FROM m")).containsExactly(Row.of("a", null), Row.of(null, 7));
    assertThat(failureOf("SELECT * FROM m /*+ OPTIONS('grok.nul-if' = '') */"))
        .contains("The nearest valid key is 'grok.null-if'");
    assertThat(failureOf("SELECT * FROM m /*+ OPTIONS('grok.fields.n.sorce' = '') */"))
        .contains("The nearest valid key is 'grok.fields.n.source'");
  }

  @Test
  void aConnectorThatTakesOneRowFailsOnSeveral() {
    createMessages("w STRING, n INT", "a 1\nb 2", WORD_AND_NUMBER + ", 'grok.breaker' = 'line'");

    assertThat(failureOf("SELECT * FROM m")).contains("table 'm' gives 2", "GROK_EVENTS");
  }

  @Test
  void everyTypeIsTheSameInMessagesFilesAndFunctions() throws IOException {
    String pattern = "'grok.pattern' = '" + EveryType.PATTERN + "'";
    createMessages(EveryType.COLUMNS, EveryType.LINE, pattern);
    write("a.log", EveryType.LINE);
    createTable(EveryType.COLUMNS, pattern);

    List<Row> called =
        query(
            "SELECT * FROM LATERAL TABLE(GROK('%s', '%s', '%s'))"
                .formatted(EveryType.LINE, EveryType.PATTERN, EveryType.COLUMNS));
    assertThat(called.get(0).getField("t3")).isEqualTo(LocalTime.parse("10:20:30.125"));
    // Before Flink 2.3 the planner makes a table's TIME(3) a TIME(0).
    if (FlinkVersion.byCode("2.3").isEmpty()) {
      called.get(0).setField("t3", LocalTime.parse("10:20:30"));
    }
    assertThat(query("SELECT * FROM m")).isEqualTo(called);
    assertThat(query("SELECT * FROM t")).isEqualTo(called);
  }

  @Test
  void arraysAndMapsAreBuiltFromMessages() {
    createMessages(
        "n ARRAY<INT>, d ARRAY<DECIMAL(30, 1)>, _fields MAP<STRING, ARRAY<STRING>>",
        "{\"n\":[1,2],\"d\":[1.5],\"s\":[\"\",\"%s\"]}".formatted("x".repeat(2000)),
        "'grok.breaker' = 'json'");

    assertThat(query("SELECT n, d, _fields['s'] FROM m"))
        .containsExactly(
            Row.of(
                new Integer[] {1, 2},
                new BigDecimal[] {new BigDecimal("1.5")},
                new String[] {"", "x".repeat(2000)}));
  }

  @Test
  void aBreakersRejectKeepsAFieldOfItsEnvelope() {
    createMessages(
        "pod STRING, _error STRING",
        "{\"pod\":\"web-1\",\"log\":\"{broken\"}",
        """
        'grok.envelope' = 'json', 'grok.envelope.text' = 'log', 'grok.breaker' = 'json',
        'grok.fields.pod.keep-on-reject' = 'true'""");

    assertThat(query("SELECT pod, SPLIT_INDEX(_error, ':', 0) FROM m"))
        .containsExactly(Row.of("web-1", "malformed"));
    assertThat(
            query(
                """
                SELECT pod FROM LATERAL TABLE(GROK('{"pod":"web-1","log":"{broken"}', '.', 'pod STRING',
                  'grok.envelope:json, grok.envelope.text:log, grok.breaker:json, grok.fields.pod.keep-on-reject:true'))"""))
        .containsExactly(Row.of("web-1"));
  }

  private void createMessages(String columns, String messages, String options) {
    tables.executeSql(
        "CREATE TABLE m (%s) WITH ('connector' = 'messages', 'format' = 'grok', 'messages' = '%s', %s)"
            .formatted(columns, messages, options));
  }
}
