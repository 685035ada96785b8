package io.github.flinkgrok.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.PlanReference;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a query's WHERE and LIMIT leave unread, and what they must not. */
class PushDownITCase extends SqlTestBase {
  private static final String NUMBER = "'grok.pattern' = '^%{INT:n}$'";
  private static final String DATED =
      NUMBER
          + ", 'file-layout' = '^%{YEAR:y}/%{MONTHNUM:m}/%{MONTHDAY:d}/%{WORD:app}\\.log$',"
          + " 'grok.fields.dt.source' = 'y,m,d', 'grok.fields.dt.format' = 'yyyy MM dd'";
  private static final String DATED_COLUMNS =
      "n INT, m INT, d STRING, dt DATE, app STRING, p STRING METADATA FROM 'file.path',"
          + " modified TIMESTAMP_LTZ(3) METADATA FROM 'file.modification-time'";
  private static final String BY_HOST = ", 'file-layout' = '^%{WORD:host}/'";

  @BeforeEach
  void forget() {
    RecordingFileSystem.OPENED.clear();
    RecordingFileSystem.LISTED.clear();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          m = 2 AND d = '01' AND app = 'web' AND n > 0                            | 2025 2025/02 2025/02/01
          m NOT IN (1, 3) AND NOT (d > '01' OR app LIKE 'd%')                     | 2025 2025/02 2025/02/01
          m BETWEEN 1.5 AND 2.5 AND d NOT LIKE '%2' AND app <> 'db'               | 2025 2025/02 2025/02/01
          dt = '2025-02-01' AND app >= 'w'                                        | 2025 2025/01 2025/02 2025/02/01 2025/03
          p LIKE 'LOGS/2025/02/01/w%'                                             | 2025 2025/02 2025/02/01
          m = 2 AND d = '01' AND modified > TO_TIMESTAMP_LTZ(1738368000000, 3)    | 2025 2025/02 2025/02/01
          """)
  void opensOnlyTheFilesThatCanMatch(String filter, String folders) throws IOException {
    writeDays();
    tables.getConfig().set("table.local-time-zone", "Asia/Tokyo");
    createRecorded(DATED_COLUMNS, DATED);

    assertThat(query("SELECT n FROM t WHERE " + filter.replace("LOGS", logs.toString())))
        .containsExactly(Row.of(21));
    assertThat(relative(RecordingFileSystem.OPENED)).containsExactly("2025/02/01/web.log");
    assertThat(relative(RecordingFileSystem.LISTED)).containsExactly(folders.split(" ", -1));
  }

  @Test
  void aTableWithAWatermarkIsPrunedToo() throws IOException {
    writeDays();
    createRecorded(DATED_COLUMNS + ", ts AS TO_TIMESTAMP_LTZ(n, 0), WATERMARK FOR ts AS ts", DATED);

    tables.executeSql("CREATE VIEW web AS SELECT * FROM t WHERE m = 2 AND p LIKE '%web.log'");

    assertThat(
            query(
                "SELECT SUM(n) FROM TABLE(TUMBLE(TABLE web, DESCRIPTOR(ts), INTERVAL '1' HOUR))"
                    + " GROUP BY window_start, window_end"))
        .containsExactly(Row.of(21 + 22));
    assertThat(relative(RecordingFileSystem.OPENED))
        .containsExactly("2025/02/01/web.log", "2025/02/02/web.log");
  }

  @Test
  void eachScanOfACompiledStatementSetKeepsItsOwnFilter() throws Exception {
    writeDays();
    createRecorded(DATED_COLUMNS, DATED);
    for (String sink : List.of("a", "b")) {
      tables.executeSql(
          "CREATE TABLE %s (n STRING) WITH ('connector' = 'filesystem', 'format' = 'raw', 'path' = '%s')"
              .formatted(sink, logs.resolve("_" + sink)));
    }
    String plan =
        tables
            .createStatementSet()
            .addInsertSql(
                "INSERT INTO a SELECT CAST(n AS STRING) FROM t WHERE dt = DATE '2025-01-02' AND app IN ('web', 'other')")
            .addInsertSql(
                "INSERT INTO b SELECT CAST(n AS STRING) FROM t WHERE m > 2 AND d = '01' AND p LIKE '%b.log'"
                    + " AND UPPER(app) = 'WEB' AND app <> 'db'")
            .compilePlan()
            .asJsonString();
    tables.executePlan(PlanReference.fromJsonString(plan)).await();

    assertThat(relative(RecordingFileSystem.OPENED))
        .containsExactly("2025/01/02/web.log", "2025/03/01/web.log");
    createTable("(n INT)", logs.resolve("_a").toString(), NUMBER, "written_a");
    createTable("(n INT)", logs.resolve("_b").toString(), NUMBER, "written_b");
    assertThat(query("SELECT n FROM written_a UNION ALL SELECT -n FROM written_b"))
        .containsExactlyInAnyOrder(Row.of(12), Row.of(-31));
  }

  @Test
  void scansWithOneFilterOnMetadataCanBeMerged() throws IOException {
    writeDays();
    createRecorded(DATED_COLUMNS, DATED);
    String filter = " FROM t WHERE p LIKE '%/03/02/web.log'";

    assertThat(query("SELECT n" + filter + " UNION ALL SELECT m" + filter))
        .containsExactlyInAnyOrder(Row.of(32), Row.of(3));
  }

  @Test
  void aLongListOfValuesIsNoProblem() throws IOException {
    writeDays();
    createRecorded(DATED_COLUMNS, DATED);
    String apps =
        IntStream.range(0, 1000).mapToObj(i -> "'app" + i + "'").collect(Collectors.joining(","));

    assertThat(query("SELECT n FROM t WHERE m = 1 AND app IN ('db', " + apps + ")"))
        .containsExactlyInAnyOrder(Row.of(-11), Row.of(-12));
  }

  @Test
  void aFilterThatLeavesNoFileGivesNoRowsButAWrongLayoutStillFails() throws IOException {
    writeDays();
    createRecorded(DATED_COLUMNS, DATED);

    assertThat(query("SELECT n FROM t WHERE m = 12")).isEmpty();
    assertThat(RecordingFileSystem.OPENED).isEmpty();
    assertThat(relative(RecordingFileSystem.LISTED)).doesNotContain("2025/02");
    assertThat(
            failureOf(
                "SELECT n FROM t /*+ OPTIONS('file-layout' = '^%{INT:y}/%{INT:m}/%{INT:d}/%{INT:app}') */ WHERE m = 12"))
        .contains("No file matches");
  }

  /** The file in the folder a has a row whose host is b. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"host":"b"}   | b     | 'grok.breaker' = 'json'
          b              | b     | 'grok.pattern' = '%{WORD:host}', 'grok.overwrite' = 'true'
          host=b         | b     | 'grok.parser' = 'kv', 'grok.overwrite' = 'true'
          {"host":["b"]} | ["b"] | 'grok.parser' = 'json'
          b              | b     | 'grok.remove' = 'host', 'grok.pattern' = '%{WORD:host}'
          """)
  void readsAFileWhoseTextCanReplaceAFieldOfItsPath(String line, String host, String options)
      throws IOException {
    write("a/x.log", line + "\n");
    createRecorded("host STRING", options + BY_HOST);

    assertThat(query("SELECT host FROM t WHERE host LIKE '%b%'")).containsExactly(Row.of(host));
  }

  @Test
  void aDateWithoutAYearTakesThatOfItsFile() throws IOException {
    Files.setLastModifiedTime(
        write("03-05/x.log", "1\n"), FileTime.from(Instant.parse("2011-03-06T00:00:00Z")));
    createRecorded(
        "n INT, dt DATE",
        NUMBER + ", 'file-layout' = '^%{DATA:dt}/', 'grok.fields.dt.format' = 'MM-dd'");

    assertThat(query("SELECT n FROM t WHERE dt = DATE '2011-03-05'")).containsExactly(Row.of(1));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLinkedFileKeepsTheNameThatItHasWithoutAFilter(boolean hard) throws IOException {
    Path file = write("a/x.log", "1\n");
    write("b/y.log", "2\n");
    if (hard) {
      Files.createLink(logs.resolve("b/x.log"), file);
    } else {
      Files.createSymbolicLink(logs.resolve("b/old"), file.getParent());
    }
    createTable("(n INT, host STRING)", logs.toString(), NUMBER + BY_HOST, "t");

    assertThat(query("SELECT n FROM t WHERE host = 'b'")).containsExactly(Row.of(2));
  }

  @Test
  void aCompressedCopyIsLeftOutThoughTheFilterRefusesItsOriginal() throws IOException {
    write("x.1", "1\n");
    gzip("x.1.gz", "1\n");
    gzip("x.2.gz", "2\n");
    createRecorded("n INT, suffix STRING METADATA FROM 'file.suffix'", NUMBER);

    assertThat(query("SELECT n FROM t WHERE suffix = 'gz'")).containsExactly(Row.of(2));
  }

  /** Reading on would fail at the bad lines. */
  @ParameterizedTest
  @CsvSource({"1, false", "2, false", "2, true"})
  void aLimitStopsTheRead(String parallelism, boolean batch) throws IOException {
    for (String name : List.of("a", "b", "c")) {
      write(name, "1\n".repeat(200_000) + "bad\n".repeat(100));
    }
    tables = batch ? environment(EnvironmentSettings.inBatchMode()) : tables;
    tables.getConfig().set("parallelism.default", parallelism);
    createRecorded("n INT", NUMBER + ", 'grok.max-errors' = '1'");

    assertThat(query("SELECT n FROM t LIMIT 7")).hasSize(7);
    assertThat(failureOf("SELECT SUM(n) FROM t")).contains("Too many rejects");
  }

  @Test
  void aLimitReachesOverFilesAndCountsOnlyTheRowsThatPass() throws IOException {
    writeDays();
    tables.getConfig().set("parallelism.default", "2");
    createRecorded(DATED_COLUMNS, DATED);

    assertThat(query("SELECT n FROM t LIMIT 11")).hasSize(11).doesNotHaveDuplicates();
    assertThat(query("SELECT n FROM t WHERE m = 3 AND n > 0 LIMIT 2"))
        .containsExactlyInAnyOrder(Row.of(31), Row.of(32));
    assertThat(query("(SELECT n FROM t LIMIT 1) UNION ALL SELECT n FROM t")).hasSize(1 + 12);
  }

  /** Two days in each of three months. The number in web.log is its month and day. */
  private void writeDays() throws IOException {
    write("archive/2025/02/01/web.log", "0\n");
    for (int month = 1; month <= 3; month++) {
      for (int day = 1; day <= 2; day++) {
        String folder = "2025/0" + month + "/0" + day;
        Instant midnight = Instant.parse(folder.replace('/', '-') + "T00:00:00Z");
        int number = 10 * month + day;
        Files.setLastModifiedTime(
            write(folder + "/db.log", -number + "\n"), FileTime.from(midnight));
        Files.setLastModifiedTime(
            write(folder + "/web.log", number + "\n"), FileTime.from(midnight.plusSeconds(1)));
      }
    }
  }

  private void gzip(String name, String text) throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(logs.resolve(name)))) {
      out.write(text.getBytes(UTF_8));
    }
  }

  private void createRecorded(String columns, String options) {
    createTable("(" + columns + ")", RecordingFileSystem.SCHEME + "://" + logs, options, "t");
  }

  private void createTable(String schema, String path, String options, String name) {
    tables.executeSql(
        "CREATE TABLE %s %s WITH ('connector' = 'grok-files', 'path' = '%s', %s)"
            .formatted(name, schema, path, options));
  }

  /** Sorted, and without the folder of logs itself. */
  private List<String> relative(Set<String> paths) {
    return paths.stream()
        .map(path -> logs.relativize(Path.of(path)).toString())
        .filter(path -> !path.isEmpty())
        .sorted()
        .toList();
  }
}
