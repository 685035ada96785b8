package io.github.flinkgrok.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;

/** The examples in Cribl Stream's manual for breakers, Grok and Regex Extract, in SQL. */
class CriblITCase extends SqlTestBase {
  private static final String EVENT =
      """
      2020-05-19 16:32:12 moen3628 ipsum[5213]: first line
         second line
         third line""";
  private static final String BEFORE_A_TIME = "[\\n\\r]+(?=\\d+-\\d+-\\d+\\s\\d+:\\d+:\\d+)";
  private static final String METRICS = "metric1=23, metric2=42, dc=23, abc=xyz";
  private static final String PAIRS = "(?<_NAME_0>[\\w-]+)=\"?(?<_VALUE_0>(?<=\")[^\"]*|\\S*)";

  @Test
  void theRegexBreakerKeepsWhatALookAheadSaw() throws IOException {
    write("a.log", EVENT + "\n" + EVENT + "\n");
    createTable(
        "_raw STRING, _time TIMESTAMP_LTZ(3)",
        "'grok.breaker' = 'regex', 'grok.max-event-bytes' = '51200', 'grok.breaker.regex' = '%s'"
            .formatted(BEFORE_A_TIME));

    Row inUtc = Row.of(EVENT, Instant.ofEpochSecond(1589905932));
    assertThat(query("SELECT * FROM t")).containsExactly(inUtc, inUtc);
    // The manual's figure is that of this zone.
    Row inNewYork = Row.of(EVENT, Instant.ofEpochSecond(1589920332));
    assertThat(query("SELECT * FROM t /*+ OPTIONS('grok.timezone' = 'America/New_York') */"))
        .containsExactly(inNewYork, inNewYork);
    assertThat(
            query(
                """
                SELECT * FROM LATERAL TABLE(GROK_EVENTS('%s\n%1$s',
                  'grok.breaker:regex, grok.breaker.regex:"%s"', '_raw STRING, _time TIMESTAMP_LTZ(3)'))
                """
                    .formatted(EVENT, BEFORE_A_TIME)))
        .containsExactly(inUtc, inUtc);
  }

  @Test
  void aBreakerWithACapturingGroupIsRefused() {
    createTable("_raw STRING", "'grok.breaker' = 'regex', 'grok.breaker.regex' = '(\\n)'");

    assertThat(failureOf("SELECT * FROM t")).contains("(?:");
  }

  @Test
  void theFirstRuleThatFitsBreaksAFileAndElseTheDefaultRule() throws IOException {
    write("in/a.log", "[a] 1\n[a] 2\n");
    write("in/b.log", EVENT + "\nnext\n");
    String rules =
        """
        mine:
          rules:
            - {name: narrow, condition: "_raw.startsWith('[a]')", eventBreakerRegex: '/\\n/'}
            - {name: wide, condition: "_raw.includes('[a]')", eventBreakerRegex: '/ /'}
        """;
    createTable(
        "(_raw STRING, _breaker STRING)",
        logs.resolve("in").toString(),
        "'grok.breaker.rules-path' = '" + write("breakers.yml", rules) + "'");

    assertThat(query("SELECT * FROM t"))
        .containsExactlyInAnyOrder(
            Row.of("[a] 1", "mine:narrow"),
            Row.of("[a] 2", "mine:narrow"),
            Row.of(EVENT, "fallback"),
            Row.of("next", "fallback"));
  }

  @Test
  void grokAddsItsFieldsToTheEvent() {
    String time = "2020-09-16T04:20:42.45+01:00";
    String message = "This is a sample debug log message";
    String event = time + " DEBUG " + message;

    assertThat(
            extract(
                "GROK",
                event,
                "%{TIMESTAMP_ISO8601:event_time} %{LOGLEVEL:log_level} %{GREEDYDATA:log_message}",
                "_raw STRING, _time TIMESTAMP_LTZ(3), event_time STRING, log_level STRING,"
                    + " log_message STRING",
                ""))
        .containsExactly(
            Row.of(event, Instant.ofEpochMilli(1600226442450L), time, "DEBUG", message));
  }

  @Test
  void aRegexTakesOneField() {
    assertThat(extractRegex(METRICS, "metric1=(?<metric1>\\d+)", "_raw STRING, metric1 STRING", ""))
        .containsExactly(Row.of(METRICS, "23"));
  }

  @Test
  void namesComeFromTheEventCleanedOrThroughATemplate() {
    String event = "web-app=shop note=\"two words\" n=7";
    String fields = "_fields MAP<STRING, STRING>";

    assertThat(extractRegex(event, PAIRS, fields, "grok.field-name-template:${name}_XX"))
        .containsExactly(Row.of(Map.of("web-app_XX", "shop", "note_XX", "two words", "n_XX", "7")));
    assertThat(extractRegex(event, PAIRS, fields, ""))
        .containsExactly(Row.of(Map.of("webapp", "shop", "note", "two words", "n", "7")));
  }

  @Test
  void pairsHaveNoLimitUnlessMaxExecIsSet() {
    String event = "n=1 ".repeat(150);
    String count =
        "SELECT CARDINALITY(n) FROM LATERAL TABLE(GROK_REGEX('%s', '%s', 'n ARRAY<INT>', '%s'))";

    assertThat(query(count.formatted(event, PAIRS, ""))).containsExactly(Row.of(150));
    assertThat(query(count.formatted(event, PAIRS, "grok.max-exec:3"))).containsExactly(Row.of(3));
  }

  @Test
  void furtherRegexesAddTheirFields() {
    assertThat(
            extractRegex(
                METRICS,
                "metric1=(?<metric1>\\d+)",
                "metric1 INT, abc STRING",
                "grok.match-all:true, grok.regex.2:abc=(?<abc>\\w+)"))
        .containsExactly(Row.of(23, "xyz"));
  }

  @Test
  void anExistingFieldKeepsBothValuesUnlessItIsOverwritten() {
    String event = "{\"dc\": \"old\", \"text\": \"" + METRICS + "\"}";
    String options = "grok.breaker:json, grok.source:text, grok.overwrite:";

    assertThat(extractRegex(event, "dc=(?<dc>\\d+)", "dc ARRAY<STRING>", options + false))
        .containsExactly(Row.of((Object) new String[] {"old", "23"}));
    assertThat(extractRegex(event, "dc=(?<dc>\\d+)", "dc ARRAY<STRING>", options + true))
        .containsExactly(Row.of((Object) new String[] {"23"}));
  }

  @Test
  void aNullSourceLeavesTheRowAsItIs() {
    assertThat(
            query(
                "SELECT * FROM (VALUES (7, CAST(NULL AS STRING))) AS v (id, text),"
                    + " LATERAL TABLE(GROK_REGEX(text, 'dc=(?<dc>\\d+)'))"))
        .containsExactly(Row.of(7, null, null));
  }

  private List<Row> extractRegex(String event, String regex, String columns, String options) {
    return extract("GROK_REGEX", event, regex, columns, options);
  }

  private List<Row> extract(
      String function, String event, String expression, String columns, String options) {
    return query(
        "SELECT * FROM LATERAL TABLE(%s('%s', '%s', '%s', '%s'))"
            .formatted(function, event, expression, columns, options));
  }
}
