package io.github.flinkgrok.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.flinkgrok.config.ColumnList;
import io.github.flinkgrok.testing.LayeredLog;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParseCommandTest {
  private static final String NUMBER = "^%{INT:n:int}$";

  @TempDir Path folder;

  @Test
  void stepsGiveTheRowsOfTheOtherFronts() throws IOException {
    List<String> args = new ArrayList<>(List.of("parse", "--columns", LayeredLog.COLUMNS));
    LayeredLog.OPTIONS.forEach((key, value) -> args.add("-D" + key + "=" + value));
    List<String> columns = ColumnList.parse(LayeredLog.COLUMNS).getFieldNames();
    List<String> rows = new ArrayList<>();
    for (String line :
        Run.of(String.join("\n", LayeredLog.LINES), args.toArray(String[]::new)).lines()) {
      JsonNode row = new ObjectMapper().readTree(line);
      rows.add(
          String.join("|", columns.stream().map(name -> row.path(name).asText("null")).toList()));
    }
    assertThat(rows).isEqualTo(LayeredLog.ROWS);
  }

  @Test
  void printsRowsAndRejectsInOrderFromFilesAndStandardInput() throws IOException {
    Path packed = folder.resolve("a.gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      out.write("1\nbad\n".getBytes(UTF_8));
    }
    Run run = Run.of("2", "parse", "--pattern", NUMBER, packed.toString(), "-");

    assertThat(run.lines()).hasSize(3).startsWith("{\"n\":1}").endsWith("{\"n\":2}");
    assertThat(run.lines().get(1)).startsWith("{\"_unmatched_rows\":\"bad\",\"_error\":\"no-match");
    assertThat(run.err()).isEqualTo("2 parsed, 1 rejected.\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TIMESTAMP(3)     | 2026-01-02 03:04:00         | "2026-01-02T03:04:00"
          TIMESTAMP_LTZ(9) | 2026-01-02T03:04:05.5+01:00 | "2026-01-02T02:04:05.500Z"
          DATE             | 2026-01-02                  | "2026-01-02"
          TIME(3)          | 03:04:00                    | "03:04:00"
          DECIMAL(30, 10)  | 0.0000001                   | 0.0000001000
          FLOAT            | 0.1                         | 0.1
          TINYINT          | -7                          | -7
          BOOLEAN          | true                        | true
          ARRAY<DOUBLE>    | 2.5                         | [2.5]
          STRING           | Zoë 😀                      | "Zoë 😀"
          """)
  void writesEachType(String type, String text, String json) {
    assertThat(Run.of(text, "parse", "--regex", "(?<v>.+)", "--columns", "v " + type).lines())
        .containsExactly("{\"v\":" + json + "}");
  }

  @Test
  void noControlCharacterIsPrintedRaw() {
    String hostile = "\033[2J\177\u009b\u202e";
    Run run = Run.of("k=" + hostile + "\n" + hostile, "parse", "--regex", "k=(?<v>.*)");

    assertThat(run.lines()).startsWith("{\"v\":\"\\u001B[2J\\u007F\\u009B\\u202E\"}");
    assertThat(run.out() + run.err()).matches("[ -~\n]*");
  }

  @Test
  void aFilesTimeGivesTheYear() throws IOException {
    Path file = Files.writeString(folder.resolve("syslog"), "Dec 31 23:59:58\n");
    Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2019-01-01T00:10:00Z")));

    assertThat(
            Run.of("", "parse", "--pattern", "%{SYSLOGTIMESTAMP:t:timestamp}", file.toString())
                .lines())
        .containsExactly("{\"t\":\"2018-12-31T23:59:58Z\"}");
  }

  @Test
  void rejectsHaveNoLimitUnlessOneIsSet() {
    String input = "1\n" + "bad\n".repeat(20);
    assertThat(Run.of(input, "parse", "--pattern", NUMBER).lines()).hasSize(21);

    Run limited = Run.of(input, "parse", "--pattern", NUMBER, "-D", "grok.max-errors=2");
    assertThat(limited.status()).isEqualTo(1);
    assertThat(limited.out()).hasLineCount(3);
    assertThat(limited.err()).contains("standard input, line 4");
  }

  @ParameterizedTest
  @CsvSource({"'', holds none", "bad, 1 rejected"})
  void failsIfNoEventWasParsed(String input, String message) {
    Run run = Run.of(input, "parse", "--pattern", NUMBER);

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          parse --pattern %{NOPE:x}                | NOPE
          parse --pattern a --regex b              | grok.regex
          parse --pattern a -D grok.pattern=b      | given twice
          parse -D grok.timezone                   | key=value
          parse -D timezone=UTC                    | 'grok.timezone'
          parse --columns x                        | Cannot read the columns
          parse no-such.log                        | no-such.log
          parse .                                  | directory
          parse --patern a                         | --pattern
          prase                                    | parse
          sql                                      | FILE
          sql no-such.sql                          | no-such.sql
          """)
  void aMistakeGetsAShortMessage(String command, String message) {
    Run run = Run.of("a\n", command.split(" "));

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains(message).doesNotContain("Exception", "\tat ");
  }

  @Test
  void aFullDiskIsAFailure() {
    OutputStream full =
        new ByteArrayOutputStream() {
          @Override
          public void flush() throws IOException {
            throw new IOException("No space left on device");
          }
        };
    ByteArrayOutputStream err = new ByteArrayOutputStream();

    assertThat(Main.run(new ByteArrayInputStream(new byte[] {'a'}), full, err, "parse")).isOne();
    assertThat(err.toString(UTF_8)).contains("No space left");
  }
}
