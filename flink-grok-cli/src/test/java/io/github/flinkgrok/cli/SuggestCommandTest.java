package io.github.flinkgrok.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SuggestCommandTest {
  private static final String LOG =
      "2025-03-05 10:20:30 INFO Zoë came\r\n\r\n2025-03-05 10:20:31 WARN late\r\n";

  @TempDir Path folder;

  private Path file(String text) throws IOException {
    return Files.writeString(folder.resolve("app.log"), text);
  }

  @Test
  void printsATableForStandardInput() {
    Run run = Run.of(LOG, "suggest");

    assertThat(run.out())
        .isEqualTo(
            """
            CREATE TABLE `logs` (
              `timestamp`       TIMESTAMP(3),
              `level`           STRING,
              `message`         STRING,
              `_unmatched_rows` STRING,
              WATERMARK FOR `timestamp` AS `timestamp` - INTERVAL '5' SECOND
            ) WITH (
              'connector'       = 'grok-files',
              'path'            = '/path/to/logs',
              'grok.pattern'    = '%{TIMESTAMP_ISO8601:timestamp} %{LOGLEVEL:level} %{GREEDYDATA:message}',
              'grok.full-match' = 'true'
            );
            """);
    assertThat(run.err()).contains("replace '/path/to/logs'", "2 of 2 events parsed (100.0%)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
  void readsACompressedFileWithAByteOrderMark(String charset) throws IOException {
    Path file = folder.resolve("app.log.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
      out.write(("\uFEFF" + LOG).getBytes(Charset.forName(charset)));
    }

    assertThat(Suggested.of(file, "--charset", charset).column("message"))
        .containsExactly("Zoë came", "late");
  }

  @ParameterizedTest
  @CsvSource({"windows-1252, Zoë", "GB2312, 张伟", "UTF-16, Zoë", "UTF-16LE, Jo", "UTF-32BE, Jo"})
  void anotherCharsetMustBeNamed(String charset, String name) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("a.log"), LOG.replace("Zoë", name), Charset.forName(charset));

    Run unnamed = Run.of("", "suggest", file.toString());

    assertThat(unnamed.status()).isEqualTo(1);
    assertThat(unnamed.err()).contains("not UTF-8", "--charset");
    assertThat(Suggested.of(file, "--charset", charset).column("message"))
        .containsExactly(name + " came", "late");
  }

  @Test
  void aFewUndecodableLinesAreRejects() throws IOException {
    String log = "2025-03-05 10:20:29 INFO up\n".repeat(30) + LOG;
    Path file = Files.writeString(folder.resolve("a.log"), log, Charset.forName("windows-1252"));

    assertThat(Suggested.of(file).report()).contains("31 of 32", "bad-encoding", "--charset");
  }

  @ParameterizedTest
  @CsvSource({"nonsense, is no charset", "ISO-2022-JP, ISO-2022-JP"})
  void anUnusableCharsetIsBadUsage(String charset, String message) {
    Run run = Run.of(LOG, "suggest", "--charset", charset);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(message).doesNotContain("Exception");
  }

  @Test
  void readsOnlyTheStartOfAnEndlessLogWithTraces() {
    byte[] event =
        "2025-03-05 10:20:30 ERROR boom\njava.io.IOException: x\n\tat a.B.c(B.java:1)\n"
            .getBytes(UTF_8);
    InputStream endless =
        new InputStream() {
          private int next;

          @Override
          public int read() {
            return event[next++ % event.length];
          }

          @Override
          public int read(byte[] into, int start, int length) {
            IntStream.range(start, start + length).forEach(i -> into[i] = (byte) read());
            return length;
          }
        };
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();

    assertThat(Main.run(endless, out, err, "suggest")).isZero();
    assertThat(out.toString(UTF_8)).contains("'stack-trace'");
    assertThat(err.toString(UTF_8)).contains("of the first", "(100.0%)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "''| it is empty",
        "\uFEFF;  ;| it is empty",
        "the quick brown fox;jumps over the lazy dog;and sleeps| no structure",
        "Hello, world;It was a dark night, and cold;Nobody came, nobody left| no structure",
        "1;2;3| no structure",
        "<a>;  <b>one</b>;</a>| no structure",
        "2025-03-05 10:20:30 INFO up;one;two;three| no structure"
      })
  void saysWhyThereIsNoTable(String lines, String why) {
    Run run = Run.of(lines.replace(';', '\n'), "suggest");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("standard input", why);
  }

  @Test
  void saysThatAFileIsBinary() throws IOException {
    byte[] bytes = new byte[50_000];
    new Random(1).nextBytes(bytes);

    Run run = Run.of("", "suggest", Files.write(folder.resolve("core"), bytes).toString());

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("it is not UTF-8 text");
  }

  @Test
  void aMissingFileIsBadUsage() {
    assertThat(Run.of("", "suggest", folder.resolve("absent").toString()).status()).isEqualTo(2);
  }

  @Test
  void anUnknownZoneIsBadUsage() {
    Run run = Run.of(LOG, "suggest", "--timezone", "CST");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("'CST' is no zone such as").doesNotContain("Exception");
  }

  @Test
  void emptyLinesDoNotUseUpTheSample() {
    assertThat(Run.of("\r\n".repeat(30_000) + LOG, "suggest").err()).contains("2 of 2 events");
  }

  @Test
  void aPathThatFlinkWouldChangeIsNotSuggested() throws IOException {
    Run run = Run.of("", "suggest", Files.writeString(folder.resolve("a\\b.log"), LOG).toString());

    assertThat(run.out()).contains("'/path/to/logs'");
    assertThat(run.err()).contains("backslash");
  }

  @Test
  void thePathLeadsThroughALinkAsTheArgumentDoes() throws IOException {
    Path inner = Files.createDirectories(folder.resolve("real/inner"));
    Path log = Files.writeString(inner.resolveSibling("app.log"), LOG);
    Path link = Files.createSymbolicLink(folder.resolve("link"), inner);

    assertThat(Run.of("", "suggest", link + "/../app.log").out())
        .contains("'" + log.toRealPath() + "'");
  }

  @Test
  void laterMillisecondsWithoutTheirZerosAreNoFraction() throws IOException {
    Suggested suggested = Suggested.of(file("2025-03-05 10:20:30:123 INFO up\n".repeat(3)));

    Suggested later =
        suggested.on(file("2025-03-05 10:20:31:5 INFO up\n2025-03-05 10:20:31:050 INFO up"));

    assertThat(later.column("timestamp")).containsExactly("2025-03-05T10:20:31.05");
    assertThat(later.column("_unmatched_rows")).hasSize(1);
  }

  @Test
  void oneLateTimeWithoutItsZerosLeavesTheColumnAsText() throws IOException {
    Suggested suggested =
        Suggested.of(
            file(
                "at,n\n" + "2025-03-05 10:20:30:123,1\n".repeat(3001) + "2025-03-05 10:20:31:5,1"));

    assertThat(suggested.column("at")).endsWith("2025-03-05 10:20:31:5");
  }

  @Test
  void aLaterPointAmongASpreadsheetsWholeNumbersIsNoFraction() throws IOException {
    Suggested suggested = Suggested.of(file("name;amount\nada;980\nbob;12\n"));

    Suggested later = suggested.on(file("name;amount\nada;980\nbob;1.512\n"));

    assertThat(later.column("amount")).containsExactly("980");
    assertThat(later.column("_unmatched_rows")).containsExactly("bob;1.512");
  }

  @Test
  void everyPairOfALongLineIsKept() throws IOException {
    String line = IntStream.range(0, 120).mapToObj(n -> "k" + n + "=" + n).collect(joining(" "));

    assertThat(Suggested.of(file(line)).column("k119")).containsExactly("119");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2025-03-05 10:20:%02d INFO [main] shop.Cart: item %<s was added",
        "25.03.2025 10:20:%02d 4711 WARN [db] took %<s ms",
        "Mar  5 10:20:%02d web1 shop[7]: user=jo n=%<s",
        "192.0.2.1 - - [05/Mar/2025:10:20:%02d +0000] \"GET /%<s HTTP/1.1\" 200 5 \"-\" \"curl\"",
        "ts=2025-03-05T10:20:%02dZ level=info n=%<s",
        "{\"ts\":\"2025-03-05T10:20:%02dZ\",\"n\":%<s}",
        "2025-03-05 10:20:%02d,INFO,%<s,jo"
      })
  void aFewOddOrVeryLongLinesAreRejectsOfTheSameTable(String layout) throws IOException {
    List<String> lines =
        new ArrayList<>(IntStream.range(0, 40).mapToObj(layout::formatted).toList());
    Suggested clean = Suggested.of(file(String.join("\n", lines)));
    lines.add(30, lines.get(30).substring(0, 2));
    lines.add(20, "x".repeat(5 << 20));
    lines.add(0, "*** restarted ***");

    Suggested odd = Suggested.of(file(String.join("\n", lines)));

    assertThat(odd.options()).isEqualTo(clean.options());
    assertThat(odd.columns()).isEqualTo(clean.columns());
    assertThat(odd.report()).contains("40 of 43", "line 1,", "line 22, too-long", "line 33,");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "at,user,n\n2025-03-05 10:20:30,jo,1\n2025-03-05 10:20:31,al,2\n",
        "\uFEFFat;user;n\r\n;;\r\n2025-03-05 10:20:30;jo;1\r\n\r\n2025-03-05 10:20:31;al;2",
        "sep=;\nat;user;n\n2025-03-05 10:20:30;jo;1\n2025-03-05 10:20:31;al;2\n",
        "Report,,\nat,user,n\n2025-03-05 10:20:30,jo,1\n2025-03-05 10:20:31,al,2\n",
        "at, user, n\n2025-03-05 10:20:30, jo, 1\n2025-03-05 10:20:31, al, 2\n",
        "\"at\"\t\"user\"\t\"n\"\n5 Mar 2025 10:20:30\t\"jo\"\t1\n5 Mar 2025 10:20:31\t\"al\"\t2\n"
      })
  void csvGivesTheSameRowsHoweverItWasSaved(String csv) throws IOException {
    Suggested suggested = Suggested.of(file(csv));

    assertThat(suggested.column("at"))
        .containsExactly("2025-03-05T10:20:30", "2025-03-05T10:20:31");
    assertThat(suggested.column("user")).containsExactly("jo", "al");
    assertThat(suggested.columns()).contains("`n` BIGINT");
  }

  @Test
  void oneWordAmongManyNumbersIsAReject() throws IOException {
    Suggested suggested = Suggested.of(file("a=x n=1\n".repeat(200) + "a=x n=oops\n"));

    assertThat(suggested.columns()).contains("`n` BIGINT");
    assertThat(suggested.column("_unmatched_rows")).containsExactly("a=x n=oops");
  }

  @Test
  void namesBelowOtherRowsGetAMessage() {
    Run run = Run.of("Serial,123,\ntime,temp,speed\n2025-03-05 10:20:30,12.5,3\n", "suggest");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("the header 'time,temp,speed', below other rows");
  }

  @Test
  void keysThatAreAllRareAreKeptInFields() throws IOException {
    String log = IntStream.range(0, 100).mapToObj("{\"k%s\":1}\n"::formatted).collect(joining());

    assertThat(Suggested.of(file(log)).rows().get(99)).hasToString("{\"_fields\":{\"k99\":\"1\"}}");
  }

  @Test
  void aDateWhoseOrderIsNotSettledStaysTextAndTheOptionIsNamed() {
    Run run = Run.of("03/04/2025 10:20:30 INFO a\n03/04/2025 10:20:31 INFO b\n", "suggest");

    String warning =
        "declare it TIMESTAMP(3) and set 'grok.fields.timestamp.format' = 'dd/MM/yyyy HH:mm:ss'"
            + " or 'grok.fields.timestamp.format' = 'MM/dd/yyyy HH:mm:ss'.";
    assertThat(run.err()).contains("order of day and month in '03/04/2025 10:20:30'", warning);
    assertThat(run.lines().get(0)).startsWith("-- ").contains(warning);
    assertThat(run.out()).containsPattern("`timestamp` +STRING").doesNotContain("WATERMARK");
  }

  @Test
  void oneLateDateSettlesTheOrder() throws IOException {
    Suggested suggested =
        Suggested.of(
            file("12/04/2025 10:20:30 INFO a\n".repeat(3000) + "13/04/2025 00:00:00 INFO b"));

    assertThat(suggested.column("timestamp")).hasSize(3001).startsWith("2025-04-12T10:20:30");
    assertThat(suggested.report()).doesNotContain("order");
  }

  @Test
  void anAmbiguousZoneNeedsTheTimezone() throws IOException {
    Path file = file("Wed Mar  5 10:20:30 CST 2025 up\nWed Mar  5 10:20:31 CST 2025 down\n");

    assertThat(Suggested.of(file).report()).contains("stays a STRING", "set timezone");
    assertThat(Suggested.of(file, "--timezone", "Asia/Shanghai").column("timestamp"))
        .startsWith("2025-03-05T02:20:30Z");
  }

  @Test
  void strayLinesAreNotJoinedToTheEventBefore() throws IOException {
    String trace = "2025-03-05 10:20:30 ERROR boom\njava.io.IOException: x\n\tat a.B.c(B.java:1)\n";
    String info = "2025-03-05 10:20:31 INFO fine\n";

    Suggested suggested = Suggested.of(file(trace + info + "stray \u001b text\n" + info + info));

    assertThat(suggested.option("breaker")).isEqualTo("stack-trace");
    assertThat(suggested.column("_unmatched_rows")).containsExactly("stray \u001b text");
    assertThat(suggested.report()).contains("4 of 5", "line 5", "\\u001b").doesNotContain("\u001b");
  }

  @Test
  void aBannerIsNoReasonToJoinLines() throws IOException {
    Suggested suggested = Suggested.of(file("Shop 1.2\nAll rights reserved\n" + LOG + LOG));

    assertThat(suggested.option("breaker")).isEmpty();
    assertThat(suggested.column("_unmatched_rows")).hasSize(2);
  }

  @Test
  void theTableFitsValuesThatTheSampleLacks() throws IOException {
    Suggested suggested =
        Suggested.of(file("2025-03-05 10:20:30 DEBUG 192.0.2.1 [main] up\n".repeat(5)));

    Suggested later = suggested.on(file("2025-04-01 00:00:00.5 WARN  ::1 [pool 2] Oops"));

    assertThat(later.column("clientip")).containsExactly("::1");
    assertThat(later.column("message")).containsExactly("Oops");
  }

  @Test
  void theWatermarkWaitsAsLongAsTheSampleIsOutOfOrder() {
    String log =
        IntStream.of(10, 12, 10, 13)
            .mapToObj("2025-03-05 10:%s:00 INFO up\n"::formatted)
            .collect(joining());

    assertThat(Run.of(log, "suggest").out()).contains("INTERVAL '5' MINUTE");
    assertThat(Run.of(log + log.replace(" 10:", " 07:"), "suggest").err())
        .contains("5 of the sample's events would be late");
  }

  @Test
  void keysThatCannotBeColumnsAreKeptInFields() throws IOException {
    Suggested suggested =
        Suggested.of(file("{\"a`b\":1,\"e\\u001b\":2,\"k=v\":3,\"_error\":4,\"zip\":\"01234\"}"));

    assertThat(suggested.rows().get(0))
        .hasToString(
            "{\"a`b\":1,\"zip\":\"01234\","
                + "\"_fields\":{\"e\\u001B\":\"2\",\"k=v\":\"3\",\"_error\":\"4\"}}");
  }

  @ParameterizedTest
  @ValueSource(strings = {"suggest", "patterns"})
  void helpHasAnExample(String command) {
    assertThat(Run.of("", command, "--help").out()).contains("Example:", "flink-grok " + command);
  }

  @Test
  void aNameThatIsUsedTwiceKeepsBothValues() throws IOException {
    Path log =
        Files.writeString(
            folder.resolve("twice.csv"), "time,ip,ip\n2025-03-05T10:00:00Z,192.0.2.1,192.0.2.2\n");

    var row = Suggested.of(log).rows().get(0);

    assertThat(row.get("ip")).hasToString("\"192.0.2.1\"");
    assertThat(row.get("ip[1]")).hasToString("\"192.0.2.2\"");
  }

  @Test
  void eachUseOfANameHasItsOwnTypeAndOptions() throws IOException {
    Path log =
        Files.writeString(
            folder.resolve("twice.log"),
            "#Fields: at at n n\n2025-03-05T10:00:00Z 25.03.2025 x 7\n2025-03-05T10:00:01Z 26.03.2025 - 8\n");

    var row = Suggested.of(log).rows().get(1);

    assertThat(row.get("at[1]")).hasToString("\"2025-03-26\"");
    assertThat(row.get("n[1]")).hasToString("8");
  }
}
