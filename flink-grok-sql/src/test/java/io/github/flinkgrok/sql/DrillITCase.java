package io.github.flinkgrok.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.testing.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;

/** The examples in Apache Drill's manual for {@code logRegex}, in SQL, and on Drill's own logs. */
class DrillITCase extends SqlTestBase {
  private static final String MYSQL =
      regex("(\\d{6})\\s(\\d{2}:\\d{2}:\\d{2})\\s+(\\d+)\\s(\\w+)\\s+(.+)");
  private static final String DAYS = regex("(\\d\\d\\d\\d)-(\\d\\d)-(\\d\\d) .*");
  private static final Row[] THREE_DAYS = {
    Row.of(2017, 12, 17), Row.of(2017, 12, 18), Row.of(2017, 12, 19)
  };

  @Test
  void aSchemaNamesAndTypesTheGroups() {
    createOver(
        "mysql.sqllog",
        "eventDate DATE, eventTime TIME, PID INT, action STRING, query STRING",
        MYSQL
            + ", 'grok.max-errors' = '10', 'grok.fields.eventDate.format' = 'yyMMdd',"
            + " 'grok.fields.eventTime.format' = 'HH:mm:ss'");
    LocalDate august = LocalDate.of(2007, 8, 23);
    LocalDate september = LocalDate.of(2007, 9, 17);

    assertThat(query("SELECT eventDate, eventTime, PID FROM t"))
        .containsExactly(
            Row.of(august, LocalTime.of(21, 0, 32), 1),
            Row.of(august, LocalTime.of(21, 0, 48), 1),
            Row.of(august, LocalTime.of(21, 0, 56), 1),
            Row.of(september, LocalTime.of(16, 29, 1), 21),
            Row.of(september, LocalTime.of(16, 29, 12), 21));
    assertThat(query("SELECT action, query FROM t"))
        .startsWith(Row.of("Connect", "root@localhost on test1"))
        .endsWith(Row.of("Query", "select * from location where id = 1 LIMIT 1"));
  }

  @Test
  void groupsBeyondTheNamedOnesAreNumberedFromZero() {
    createOver(
        "mysql.sqllog",
        "`first` STRING, `second` STRING, field_2 STRING, field_3 STRING, field_4 STRING",
        MYSQL);

    assertThat(query("SELECT `first`, `second`, field_2, field_3, field_4 FROM t"))
        .hasSize(5)
        .contains(Row.of("070823", "21:00:48", "1", "Query", "show tables"));
  }

  @Test
  void withoutASchemaTheGroupsAreAnArray() {
    createOver("mysql.sqllog", "`columns` ARRAY<STRING>", MYSQL);

    assertThat(query("SELECT * FROM t"))
        .hasSize(5)
        .contains(
            Row.of((Object) new String[] {"070823", "21:00:48", "1", "Query", "show tables"}));
    // Drill's columns[0] and columns[2].
    assertThat(query("SELECT `columns`[1], `columns`[3] FROM t"))
        .startsWith(Row.of("070823", "1"))
        .endsWith(Row.of("070917", "21"));
  }

  @Test
  void eachLineIsEitherRawOrUnmatched() throws IOException {
    List<String> lines = Files.readAllLines(fixture("simple.log1"));
    createOver("simple.log1", "_raw STRING, _unmatched_rows STRING", DAYS);

    assertThat(query("SELECT _raw, _unmatched_rows FROM t"))
        .containsExactly(
            Row.of(lines.get(0), null),
            Row.of(lines.get(1), null),
            Row.of(null, lines.get(2)),
            Row.of(null, lines.get(3)),
            Row.of(lines.get(4), null));
    assertThat(query("SELECT _unmatched_rows FROM t WHERE _unmatched_rows IS NOT NULL"))
        .containsExactly(Row.of(lines.get(2)), Row.of(lines.get(3)));
  }

  @Test
  void aProvidedSchemaAddsNotNullAndDefaults() {
    createOver(
        "simple.log1",
        "`year` INT NOT NULL, `month` INT NOT NULL, `day` INT NOT NULL, absent STRING NOT NULL",
        DAYS + ", 'grok.max-errors' = '10', 'grok.fields.absent.default' = 'none'");

    assertThat(query("SELECT `year`, `month`, `day` FROM t")).containsExactly(THREE_DAYS);
    assertThat(query("SELECT absent FROM t")).hasSize(3).containsOnly(Row.of("none"));
  }

  @Test
  void maxErrorsIsHowManyAreIgnored() {
    createOver("simple.log1", "`year` INT, `month` INT, `day` INT", DAYS);

    assertThat(query("SELECT * FROM t /*+ OPTIONS('grok.max-errors' = '2') */"))
        .containsExactly(THREE_DAYS);
    assertThat(failureOf("SELECT * FROM t /*+ OPTIONS('grok.max-errors' = '1') */"))
        .contains("simple.log1, line 4");
  }

  @Test
  void aHintStandsForTheTableFunctions() {
    createOver("simple.log1", "`columns` ARRAY<STRING>", "'grok.max-errors' = '0'");
    String hint = " /*+ OPTIONS(" + DAYS + ", 'grok.max-errors' = '10') */";

    assertThat(query("SELECT * FROM t" + hint))
        .hasSize(3)
        .startsWith(Row.of((Object) new String[] {"2017", "12", "17"}));

    tables.executeSql("ALTER TABLE t ADD (`year` INT, `month` INT, `day` INT)");
    assertThat(query("SELECT `year`, `month`, `day` FROM t" + hint)).containsExactly(THREE_DAYS);
  }

  @Test
  void takesEveryTypeThatDrillDoes() throws IOException {
    write("a.log", "x, 1, 2, 3, 4.5, 6.5, 2026-03-02, 2026-03-02T10:20:30.5, 10:20:30\n");
    createTable(
        "a STRING, b INT, c SMALLINT, d BIGINT, e FLOAT, f DOUBLE, g DATE, h TIMESTAMP, i TIME",
        regex("(.*),".repeat(8) + "(.*)"));

    assertThat(query("SELECT * FROM t"))
        .containsExactly(
            Row.of(
                "x",
                1,
                (short) 2,
                3L,
                4.5f,
                6.5,
                LocalDate.parse("2026-03-02"),
                LocalDateTime.parse("2026-03-02T10:20:30.5"),
                LocalTime.parse("10:20:30")));
  }

  @Test
  void implicitColumnsComeFromTheFilesMetadata() throws IOException {
    Path file = write("web1/2017/a.log1", "2017-12-17 up\n");
    write("web1/2017/notes.txt", "2000-01-01 not a log\n");
    createTable(
        """
        `year` INT,
        fqn      STRING METADATA FROM 'file.path',
        filename STRING METADATA FROM 'file.name',
        filepath AS REGEXP_EXTRACT(fqn, '(.*)/', 1),
        suffix   AS REGEXP_EXTRACT(filename, '\\.([^.]*)$', 1),
        dir0     AS REGEXP_EXTRACT(fqn, '([^/]*)/[^/]*/[^/]*$', 1),
        dir1     AS REGEXP_EXTRACT(fqn, '([^/]*)/[^/]*$', 1)""",
        // Drill's "extension".
        DAYS + ", 'source.path.regex-pattern' = '.*\\.log1'");

    assertThat(query("SELECT * FROM t"))
        .containsExactly(
            Row.of(
                2017,
                file.toString(),
                "a.log1",
                file.getParent().toString(),
                "log1",
                "web1",
                "2017"));
  }

  @Test
  void datesThatDoNotExistAreErrors() {
    createOver(
        "baddates.log2",
        "logged TIMESTAMP(0)",
        regex("(\\S+ [\\d:]+),.*") + ", 'grok.fields.logged.format' = 'yyyy-MM-dd HH:mm:ss'");

    assertThat(failureOf("SELECT * FROM t /*+ OPTIONS('grok.max-errors' = '3') */"))
        .contains("baddates.log2, line 4");
    assertThat(failureOf("SELECT * FROM t"))
        .contains("all were rejected", "bad-value", "2017-14-17 10:52:41");
  }

  @Test
  void readsTheFirewallLog() {
    createOver(
        "firewall.ssdlog",
        "logged TIMESTAMP(0), process STRING, pid INT, address STRING, _unmatched_rows STRING",
        regex("(.{20})\\s+(\\w+)\\[(\\d+)]: .*?((?:\\d+\\.){3}\\d+).*")
            + ", 'grok.fields.logged.format' = 'MMM dd yyyy HH:mm:ss'");

    List<Row> rows = query("SELECT * FROM t");
    assertThat(rows)
        .hasSize(396)
        .startsWith(
            Row.of(
                LocalDateTime.parse("2018-12-12T06:50:25"), "sshd", 36669, "61.160.251.136", null));
    // Only the web server's lines hold no address.
    assertThat(rows)
        .filteredOn(row -> row.getField(4) != null)
        .hasSize(5)
        .allMatch(row -> row.<String>getFieldAs(4).contains("lighttpd"));
  }

  private void createOver(String log, String columns, String options) {
    createTable("(" + columns + ")", fixture(log).toString(), options);
  }

  private static Path fixture(String name) {
    return SharedData.path("data/drill/" + name);
  }

  private static String regex(String regex) {
    return "'grok.full-match' = 'true', 'grok.regex' = '" + regex + "'";
  }
}
