package io.github.flinkgrok.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.apache.flink.table.api.Table;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The examples in Tabsdata's manual for {@code grok}, in SQL. */
class TabsdataITCase extends SqlTestBase {
  private static final String TIME = "10/Oct/2026:13:55:01 +0000";
  private static final String REQUEST =
      "203.0.113.10 - - [" + TIME + "] \"GET /index.html HTTP/1.1\" 200 512";
  private static final String ACCESS =
      "%{IPV4:client_ip} %{USER:ident} %{USER:auth} \\[%{HTTPDATE:timestamp}\\] \"%{WORD:method}"
          + " %{URIPATHPARAM:request} HTTP/%{NUMBER:http_version}\" %{INT:response_code}"
          + " %{INT:bytes}";
  private static final String RENAMED =
      "ip_address STRING, http_method STRING, status_code INT, response_bytes BIGINT,"
          + " request_time STRING";
  private static final List<String> SOURCES =
      List.of(
          "grok.fields.ip_address.source:client_ip",
          "grok.fields.http_method.source:method",
          "grok.fields.status_code.source:response_code",
          "grok.fields.response_bytes.source:bytes",
          "grok.fields.request_time.source:timestamp");
  private static final String TRIP = "%{WORD:city}-%{INT:year} to %{WORD:city}-%{INT:year}";

  @Test
  void appendsTheSchemasColumnsAndKeepsALineThatDoesNotMatch() {
    Table parsed =
        tables.sqlQuery(
            """
            SELECT * FROM (VALUES ('%s'), ('not a log line')) AS lines (column_1),
              LATERAL TABLE(GROK(column_1, '%s', '%s', '%s'))
            """
                .formatted(REQUEST, ACCESS, RENAMED, String.join(", ", SOURCES)));

    assertThat(parsed.getResolvedSchema().getColumnNames())
        .containsExactly(
            "column_1",
            "ip_address",
            "http_method",
            "status_code",
            "response_bytes",
            "request_time");
    assertThat(rows(parsed))
        .containsExactly(
            Row.of(REQUEST, "203.0.113.10", "GET", 200, 512L, TIME),
            Row.of("not a log line", null, null, null, null, null));
  }

  @Test
  void parsesWhileReadingTheFile() throws IOException {
    write("access.log", REQUEST + "\nnot a log line\n");
    createTable(
        RENAMED + ", _unmatched_rows STRING",
        "'grok.pattern' = '%s', '%s'"
            .formatted(ACCESS, String.join("', '", SOURCES).replace(":", "' = '")));

    assertThat(query("SELECT * FROM t"))
        .containsExactly(
            Row.of("203.0.113.10", "GET", 200, 512L, TIME, null),
            Row.of(null, null, null, null, null, "not a log line"));
  }

  @Test
  void takesAnExpressionAsInputAndKeepsTheCapturesNames() {
    assertThat(
            query(
                """
                SELECT ts, level, service, message FROM (VALUES ('disk full')) AS v (what), LATERAL TABLE(GROK(
                  '2026-10-10T13:55:01Z ERROR billing: ' || what,
                  '%{TIMESTAMP_ISO8601:ts} %{LOGLEVEL:level} %{WORD:service}: %{GREEDYDATA:message}',
                  'ts STRING, level STRING, service STRING, message STRING'))
                """))
        .containsExactly(Row.of("2026-10-10T13:55:01Z", "ERROR", "billing", "disk full"));
  }

  @Test
  void numbersRepeatedCaptures() {
    assertThat(
            query(
                """
                SELECT * FROM LATERAL TABLE(GROK('Madrid-2019 to Zürich-2024', '%s',
                  'from_city STRING, to_city STRING, to_year BIGINT',
                  'grok.fields.from_city.source:city, grok.fields.to_city.source:city[1], grok.fields.to_year.source:year[1]'))
                """
                    .formatted(TRIP)))
        .containsExactly(Row.of("Madrid", "Zürich", 2024L));
    assertThat(query("SELECT GROK_FIELDS('" + TRIP + "')"))
        .containsExactly(Row.of((Object) new String[] {"city", "city[1]", "year", "year[1]"}));
  }

  @Test
  void aColumnThatIsNoCaptureIsAMistake() {
    assertThat(failureOf("SELECT * FROM LATERAL TABLE(GROK('', '" + TRIP + "', 'town STRING'))"))
        .contains("'town'", "city[1]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %{TICKET:v::T-\\d+}     | see T-42.                        | T-42
          %{IPV4:v}              | from 192.0.2.7:80                | 192.0.2.7
          %{WORD:v}              | -- two words                     | two
          %{INT:v}               | by -12.5                         | -12
          %{NUMBER:v}            | by -12.5                         | -12.5
          %{TIMESTAMP_ISO8601:v} | at 2026-10-10T13:55:01+02:00 up  | 2026-10-10T13:55:01+02:00
          %{HTTPDATE:v}          | [10/Oct/2026:13:55:01 +0000]     | 10/Oct/2026:13:55:01 +0000
          %{LOGLEVEL:v}          | [ERROR] x                        | ERROR
          %{UUID:v}              | =123e4567-e89b-12d3-a456-426614174000 | 123e4567-e89b-12d3-a456-426614174000
          %{URI:v}               | to https://example.com/a?b=1 now | https://example.com/a?b=1
          %{DATA:v},             | a,b,c                            | a
          %{GREEDYDATA:v},       | a,b,c                            | a,b
          %{SYSLOGBASE:v}        | Oct 10 13:55:01 db1 cron[7]: ran | Oct 10 13:55:01 db1 cron[7]:
          %{COMBINEDAPACHELOG:v} | ::1 - - [10/Oct/2026:13:55:01 +0000] "GET / HTTP/1.1" 200 5 "-" "x" 9 | ::1 - - [10/Oct/2026:13:55:01 +0000] "GET / HTTP/1.1" 200 5 "-" "x"
          """)
  void knowsTheListedPatternsAndInlineDefinitions(String pattern, String line, String capture) {
    assertThat(query("SELECT v FROM LATERAL TABLE(GROK('%s', '%s'))".formatted(line, pattern)))
        .containsExactly(Row.of(capture));
  }
}
