package io.github.flinkgrok.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.testing.SharedData;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;

class FormatITCase extends SqlTestBase {
  private static final String WORD_AND_NUMBER = "'grok.pattern' = '^%{WORD:w} %{NOTSPACE:n}$'";

  @Test
  void readsTheRealAccessLog() {
    tables = environment(EnvironmentSettings.inBatchMode());
    createTable(
        "(`timestamp` TIMESTAMP_LTZ(3), response INT, `bytes` BIGINT, _unmatched_rows STRING)",
        SharedData.path("data/access/access.log").toString(),
        "'grok.pattern' = '%{COMBINEDAPACHELOG}'");

    assertThat(
            query(
                "SELECT COUNT(`timestamp`), COUNT(_unmatched_rows),"
                    + " COUNT(*) FILTER (WHERE response = 404), SUM(`bytes`) FROM t"))
        .containsExactly(Row.of(9_999L, 1L, 213L, 2_747_282_505L));
  }

  @Test
  void theRowsDoNotDependOnTheSelectedColumns() throws IOException {
    write("a.log", "a 1\nb two\nc 3\n");
    createTable("w STRING, n INT", WORD_AND_NUMBER);

    assertThat(query("SELECT n, w FROM t")).containsExactly(Row.of(1, "a"), Row.of(3, "c"));
    assertThat(query("SELECT w FROM t")).containsExactly(Row.of("a"), Row.of("c"));
    assertThat(query("SELECT 7 FROM t")).containsExactly(Row.of(7), Row.of(7));
  }

  @Test
  void branchesOfAUnionKeepTheirOwnColumnsAndFilters() throws IOException {
    write("a.log", "a 1\nb 2\n");
    createTable("w STRING, n INT", WORD_AND_NUMBER);

    assertThat(query("SELECT w FROM t WHERE n = 1 UNION ALL SELECT CAST(n AS STRING) FROM t"))
        .containsExactlyInAnyOrder(Row.of("a"), Row.of("1"), Row.of("2"));
  }

  @Test
  void partitionsAndFileMetadataAreNoFields() throws IOException {
    write("host=web1/a.log", "a 1\n");
    write("host=web2/b.log", "b 2\n");
    createTable(
        "(w STRING, host STRING, name STRING METADATA FROM 'file.name', n INT)"
            + " PARTITIONED BY (host)",
        logs.toString(),
        WORD_AND_NUMBER);

    assertThat(query("SELECT * FROM t"))
        .containsExactlyInAnyOrder(
            Row.of("a", "web1", "a.log", 1), Row.of("b", "web2", "b.log", 2));
    assertThat(query("SELECT name, n FROM t WHERE host = 'web2'"))
        .containsExactly(Row.of("b.log", 2));
  }

  @Test
  void eachFilesTimeGivesItsYear() throws IOException {
    for (String time : List.of("2019-01-01T00:10:00Z", "2023-12-31T23:59:59Z")) {
      Path file = write(time.substring(0, 4), "Dec 31 23:59:58\n");
      Files.setLastModifiedTime(file, FileTime.from(Instant.parse(time)));
    }
    createTable("ts TIMESTAMP_LTZ(0)", "'grok.pattern' = '%{SYSLOGTIMESTAMP:ts}'");

    assertThat(query("SELECT * FROM t"))
        .containsExactlyInAnyOrder(
            Row.of(Instant.parse("2018-12-31T23:59:58Z")),
            Row.of(Instant.parse("2023-12-31T23:59:58Z")));
  }

  @Test
  void takesAnyBreakerAndOptionsFromAHint() throws IOException {
    write("a.log", "one\r\n  more\r\ntwo");
    createTable("_raw STRING, _offset BIGINT", "'grok.breaker' = 'line'");

    assertThat(query("SELECT * FROM t /*+ OPTIONS('grok.breaker' = 'indented') */"))
        .containsExactly(Row.of("one\n  more", 0L), Row.of("two", 13L));
  }

  @Test
  void aCutOffArchiveFailsWithItsName() throws IOException {
    byte[] whole = Files.readAllBytes(writeGzip("a.log.gz", numberedLines(5_000)));
    Files.write(logs.resolve("a.log.gz"), Arrays.copyOf(whole, whole.length / 2));
    createTable("w STRING, n INT", WORD_AND_NUMBER);

    assertThat(failureOf("SELECT * FROM t")).contains("a.log.gz", "damaged or cut off");
  }

  @Test
  void filesOfManyBlocksGiveEachRowOnce() throws IOException {
    write("plain.log", numberedLines(5_000));
    writeGzip("packed.without-suffix", numberedLines(5_000));
    tables.getConfig().set("parallelism.default", "2");
    createTable("(w STRING, n INT)", BlockFileSystem.SCHEME + "://" + logs, WORD_AND_NUMBER);

    assertThat(query("SELECT n FROM t").stream().map(row -> row.<Integer>getFieldAs(0)).sorted())
        .isEqualTo(IntStream.range(0, 10_000).mapToObj(i -> i / 2).toList());
  }

  @Test
  void aMisspeltKeyFailsAtPlanningEvenWithoutPartitions() {
    createTable(
        "(w STRING, p STRING) PARTITIONED BY (p)",
        logs.toString(),
        WORD_AND_NUMBER + ", 'grok.max-erors' = '1'");

    assertThat(failureOf("SELECT * FROM t")).contains("grok.max-erors", "'grok.max-errors'");
  }

  @Test
  void aColumnWithoutAFieldFailsEvenIfItIsNotSelected() {
    createTable("w STRING, nn INT", WORD_AND_NUMBER);

    assertThat(failureOf("SELECT w FROM t")).contains("SpecException", "nn");
  }

  private Path writeGzip(String name, String text) throws IOException {
    Path file = logs.resolve(name);
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(text.getBytes(UTF_8));
    }
    return file;
  }

  private static String numberedLines(int count) {
    return IntStream.range(0, count).mapToObj(i -> "a " + i + "\n").collect(Collectors.joining());
  }
}
