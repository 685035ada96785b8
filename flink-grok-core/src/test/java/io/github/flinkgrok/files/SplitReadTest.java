package io.github.flinkgrok.files;

import static io.github.flinkgrok.files.Reading.numbers;
import static io.github.flinkgrok.files.Reading.write;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.flinkgrok.files.read.LogSplit;
import io.github.flinkgrok.files.read.SplitScheduler;
import io.github.flinkgrok.files.read.SplitUpdate;
import io.github.flinkgrok.files.tracking.FolderSnapshot;
import io.github.flinkgrok.files.tracking.Sighting;
import io.github.flinkgrok.parse.TooManyRejectsException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SplitReadTest {
  private static final String NUMBER = "^%{INT:n}";
  private static final List<String> LINES =
      List.of(
          "12 start",
          "2026-03-02 09:00:00 é€😀",
          "  indented",
          "\tat frame",
          "oops",
          "",
          " ",
          "{\"n\":7}",
          "\uFEFF3 marked",
          "\u001b[31m4 red\u001b[0m",
          "5 " + "long".repeat(15));
  private static final List<String> LINE_ENDS = List.of("\n", "\n", "\r\n", "\r");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"line", "indented", "starts-with", "timestamp", "json"})
  void rangesGiveTheRowsOfASerialReadForEverySplitPoint(String breaker) throws IOException {
    Random random = new Random(breaker.hashCode());
    for (int round = 0; round < 8; round++) {
      List<String> options = new ArrayList<>(List.of("grok.breaker", breaker));
      options.addAll(List.of("grok.pattern", "%{INT:n}", "grok.max-event-bytes", "48"));
      options.addAll(List.of("grok.strip-ansi", String.valueOf(round % 3 == 0)));
      if (breaker.equals("starts-with")) {
        options.addAll(List.of("grok.breaker.starts-with", "%{INT}"));
      }
      byte[] text = randomText(random);
      Reading reading =
          new Reading(write(folder.resolve("a.log"), text), true, options.toArray(String[]::new));
      Sighting file = reading.file();
      List<String> serial = reading.rows(reading.wholeFile());
      assertThat(serial).isNotEmpty();

      for (int point = 1; point < text.length; point++) {
        int second = point + random.nextInt(text.length - point + 1);
        List<String> rows = new ArrayList<>(reading.rows(reading.range(file, 0, point)));
        rows.addAll(reading.rows(reading.range(file, point, second)));
        rows.addAll(reading.rows(reading.range(file, second, text.length)));
        assertThat(rows).as("round %d, cut at %d and %d", round, point, second).isEqualTo(serial);
      }
    }
  }

  private static byte[] randomText(Random random) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    for (int i = 0; i < 14; i++) {
      text.writeBytes(LINES.get(random.nextInt(LINES.size())).getBytes(UTF_8));
      if (random.nextInt(15) == 0) {
        text.write(0xFF);
      }
      if (i < 13 || random.nextBoolean()) {
        text.writeBytes(LINE_ENDS.get(random.nextInt(LINE_ENDS.size())).getBytes(UTF_8));
      }
    }
    return text.toByteArray();
  }

  @Test
  void onlyPlainUtf8UnderABreakerThatResynchronisesIsSplittable() throws IOException {
    assertThat(splittable(write(folder.resolve("a"), "1\n"), "line")).isTrue();
    assertThat(splittable(folder.resolve("a"), "csv")).isFalse();
    assertThat(splittable(write(folder.resolve("b"), "1\n".getBytes(UTF_16)), "line", "UTF-16"))
        .isFalse();
    Path disguised = Files.move(write(folder.resolve("c.gz"), "1\n"), folder.resolve("c"));
    assertThat(splittable(disguised, "line")).isFalse();
  }

  private static boolean splittable(Path file, String breaker) throws IOException {
    return splittable(file, breaker, "UTF-8");
  }

  private static boolean splittable(Path file, String breaker, String charset) throws IOException {
    Reading reading =
        new Reading(
            file,
            false,
            "grok.breaker",
            breaker,
            "grok.charset",
            charset,
            "source.split-size",
            "1 b");
    return reading.table.split(reading.file(), 0, 2, () -> 0).size() > 1;
  }

  @Test
  void aRangeOfRejectsFailsOnlyIfTheWholeFileHasNoRow() throws IOException {
    Reading reading = new Reading(folder, false, "grok.pattern", NUMBER);
    write(folder.resolve("a.log"), "bad\nbad\n7\n");
    assertThat(reading.rows(reading.range(reading.file(), 0, 8))).isEmpty();

    write(folder.resolve("a.log"), "bad\nbad\nbad\n");
    assertThatThrownBy(() -> reading.rows(reading.range(reading.file(), 0, 8)))
        .hasMessageContainingAll("No event of", "a.log");
  }

  @ParameterizedTest
  @CsvSource({"a.log, indented, 0", "a.log, indented, 9", "a.gz, indented, 0", "a.log, csv, 0"})
  void resumesAfterAnyRow(String name, String breaker, int from) throws IOException {
    String text = "h\n" + numbers(0, 6000).replace("\n", "\n " + "x".repeat(90) + "\nbad\n");
    write(folder.resolve(name), text);
    Reading reading = new Reading(folder, true, "grok.pattern", NUMBER, "grok.breaker", breaker);
    List<Reading.Read> all =
        reading.read(
            from == 0 ? reading.wholeFile() : reading.range(reading.file(), from, 500_000));
    List<String> rows = all.stream().map(Reading.Read::row).toList();

    for (int i = all.size() - 1; i >= 0; i -= 1997) {
      assertThat(reading.rows(all.get(i).rest())).isEqualTo(rows.subList(i + 1, rows.size()));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 5})
  void seeksOnRestoreAndKeepsTheCountOfRejects(int rejectsAtTheEnd) throws IOException {
    String text = "bad\n".repeat(6) + numbers(0, 200_000) + "bad\n".repeat(rejectsAtTheEnd);
    write(folder.resolve("a.log"), text);
    Reading tolerant = new Reading(folder, false, "grok.pattern", NUMBER, "grok.max-errors", "-1");
    LogSplit rest = tolerant.read(tolerant.wholeFile()).get(199_998).rest();
    Reading restored = new Reading(folder, false, "grok.pattern", NUMBER);

    if (rejectsAtTheEnd == 4) {
      assertThat(restored.rows(rest)).containsExactly("199999");
    } else {
      assertThatThrownBy(() -> restored.rows(rest)).isInstanceOf(TooManyRejectsException.class);
    }
    assertThat(restored.bytesIn.getCount()).isLessThan(text.length() / 4);
  }

  @ParameterizedTest
  @CsvSource({"a.log.1, 0", "a.log.1, 7", "a.log.1.gz, 0", "a.log.1.gz, 7"})
  void findsAFileThatWasRotatedBeforeItWasRead(String rotated, int appended) throws IOException {
    Path log = write(folder.resolve("a.log"), numbers(0, 9000));
    Reading reading = new Reading(folder, true);
    LogSplit split = reading.range(reading.file(), 20_000, 50_000);
    List<String> rows = reading.rows(split);
    write(folder.resolve(rotated), numbers(0, 9000 + appended));
    write(log, numbers(9000, 19_000));

    assertThat(reading.rows(split)).isNotEmpty().isEqualTo(rows);
  }

  @ParameterizedTest
  @CsvSource({"true, 0", "true, 300000", "false, 0", "false, 300000"})
  void aFileThatIsTruncatedWhileItIsReadGoesOnInItsCopyOrFails(boolean copied, int regrown)
      throws IOException {
    String text = numbers(0, 100_000);
    Path log = write(folder.resolve("a.log"), text);
    Reading reading = new Reading(folder, false);
    List<String> rows = new ArrayList<>();

    Throwable failure =
        catchThrowable(
            () ->
                reading.read(
                    reading.wholeFile(),
                    read -> {
                      if (rows.isEmpty()) {
                        write(folder.resolve("a.log.1"), copied ? text : "");
                        write(log, numbers(500_000, 500_000 + regrown));
                      }
                      rows.add(read.row());
                    }));

    if (copied) {
      assertThat(failure).isNull();
      assertThat(rows).hasSize(100_000);
    } else {
      assertThat(failure).hasMessageContainingAll(log.toString(), "removed or replaced");
    }
    assertThat(rows).isEqualTo(numbers(0, rows.size()).lines().toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {".1", ".1.gz"})
  void findsEachOfManyFilesThatWereAllRotated(String suffix) throws IOException {
    for (int i = 0; i < 300; i++) {
      write(folder.resolve(i + ".log"), i + "\n");
    }
    Reading reading = new Reading(folder, false);
    List<Sighting> files = FolderSnapshot.take(reading.table.files(), reading.table.newSelection());
    for (int i = 0; i < 300; i++) {
      Files.delete(folder.resolve(i + ".log"));
      write(folder.resolve(i + ".log" + suffix), i + "\n");
    }
    List<String> rows = new ArrayList<>();
    for (Sighting file : files) {
      rows.addAll(reading.rows(reading.whole(file)));
    }

    assertThat(rows).containsExactlyInAnyOrderElementsOf(numbers(0, 300).lines().toList());
  }

  @Test
  void halfALineIsNoRowWhenTheRestOfItsFileIsSkipped() throws IOException {
    Path log = write(folder.resolve("a.log"), "1234567890\n".repeat(100_000));
    Reading reading = new Reading(folder, false, "source.skip-missing-files", "true");
    List<String> rows = new ArrayList<>();

    reading.read(
        reading.wholeFile(),
        read -> {
          if (rows.isEmpty()) {
            write(log, "");
          }
          rows.add(read.row());
        });

    assertThat(rows).hasSizeLessThan(100_000).containsOnly("1234567890");
    assertThat(reading.missingFiles.getCount()).isOne();
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.log", "a.log.gz"})
  void theNulsThatAWriterLeavesInATruncatedFileAreNoText(String name) throws IOException {
    write(folder.resolve(name), "\0".repeat(3_000_000) + numbers(0, 9000));
    Reading reading = new Reading(folder, false, "source.split-size", "10 kb");
    List<String> rows = new ArrayList<>();
    for (LogSplit split : reading.table.split(reading.file(), 0, 3, () -> 0)) {
      rows.addAll(reading.rows(split));
    }

    assertThat(rows).isEqualTo(numbers(0, 9000).lines().toList());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a\\\\b.log", "a:b.log", "caf\\351.log", "caf\\303\\251.log", "a%%20b #?.log"})
  void readsAFileOfAnyName(String printfName) throws Exception {
    Process shell =
        new ProcessBuilder("sh", "-c", "echo 7 > \"$(printf \"$0\")\"", printfName)
            .directory(folder.toFile())
            .start();
    assertThat(shell.waitFor()).isZero();

    assertThat(new Reading(folder + "/*.log", false).rows()).containsExactly("7");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aBatchIsBoundedByItsRowsAndResumesAnywhere(boolean parentFirst) throws IOException {
    String parent = "\"p\":\"" + "x".repeat(30_000) + "\"";
    String array =
        "\"r\":["
            + numbers(0, 2000)
                .lines()
                .map(n -> "{\"n\":" + n + "}")
                .collect(Collectors.joining(","))
            + "]";
    write(
        folder.resolve("a.json"),
        "{" + (parentFirst ? parent + "," + array : array + "," + parent) + "}");
    Reading reading =
        new Reading(
            folder,
            false,
            "grok.breaker",
            "json-array",
            "grok.breaker.array-field",
            "r",
            "grok.breaker.parent-fields-to-copy",
            "p",
            "grok.source",
            "p",
            "grok.regex",
            "^x");
    SplitScheduler<RowData> scheduler = reading.newScheduler();
    scheduler.add(reading.wholeFile());
    for (SplitUpdate<RowData> update; (update = scheduler.next()) != null; ) {
      assertThat(update.rows().size() * 30_000).isLessThan(10 << 20);
    }

    List<Reading.Read> all = reading.read(reading.wholeFile());
    List<String> rows = all.stream().map(Reading.Read::row).toList();
    assertThat(rows).isEqualTo(numbers(0, 2000).lines().map(n -> "{\"n\":" + n + "}").toList());
    assertThat(reading.rows(all.get(1500).rest())).isEqualTo(rows.subList(1501, 2000));
  }

  /** The limit is raised, or the lines are cut another way. */
  @ParameterizedTest
  @CsvSource({
    "grok.max-event-bytes, 1000",
    "grok.breaker, line",
    "grok.breaker, stack-trace",
    "grok.strip-ansi, true"
  })
  void aResumeUnderOtherOptionsGivesEveryLineOnceOrIsRefused(String key, String value)
      throws IOException {
    String text = numbers(0, 30_000).replace("\n", "\n more\n") + "x".repeat(300) + "\nlast\n";
    write(folder.resolve("a.log"), text);
    String[] options = {"grok.breaker", "indented", "grok.max-event-bytes", "100"};
    Reading before = new Reading(folder, true, options);
    List<Reading.Read> all = before.read(before.wholeFile());

    for (int i : new int[] {5, 20_000, 30_000, 30_001}) {
      Reading after = new Reading(folder, true, ArrayUtils.addAll(options, key, value));
      List<String> rows =
          new ArrayList<>(all.subList(0, i + 1).stream().map(Reading.Read::row).toList());
      Throwable refusal = catchThrowable(() -> rows.addAll(after.rows(all.get(i).rest())));
      if (refusal == null) {
        assertThat(
                rows.stream()
                    .map(row -> row.replaceAll("^null\\||\\|.*|\n", ""))
                    .collect(Collectors.joining()))
            .isEqualTo(text.replace("\n", ""));
      } else {
        assertThat(refusal).hasMessageContainingAll("Cannot resume in", "a.log", "as they were");
      }
      if (key.contains("max-event-bytes") && i < 30_000) {
        assertThat(refusal).as("a limit that no event has reached yet").isNull();
      }
    }
  }

  @Test
  void rangesAreRefusedWhenTheirEventsWouldStartElsewhere() throws IOException {
    write(folder.resolve("a.log"), "a\nb\n".repeat(100));
    Reading before =
        new Reading(folder, false, "grok.breaker", "starts-with", "grok.breaker.starts-with", "a");
    Reading after =
        new Reading(folder, false, "grok.breaker", "starts-with", "grok.breaker.starts-with", "b");

    assertThatThrownBy(() -> after.rows(before.range(before.file(), 100, 200)))
        .hasMessageContainingAll("Cannot resume", "starts-with=a", "starts-with=b");
  }

  @Test
  void aRangeThatBeginsInTheRepeatedHourGivesTheTimesOfASerialRead() throws IOException {
    ZoneId berlin = ZoneId.of("Europe/Berlin");
    List<Instant> times =
        IntStream.range(0, 14_400)
            .mapToObj(Instant.parse("2025-10-25T23:00:00Z")::plusSeconds)
            .toList();
    DateTimeFormatter local = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss\n").withZone(berlin);
    write(folder.resolve("a.log"), times.stream().map(local::format).collect(Collectors.joining()));
    Reading reading =
        new Reading(
            folder,
            false,
            "columns",
            "_time TIMESTAMP_LTZ(3)",
            "grok.timezone",
            berlin.getId(),
            "source.split-size",
            "20 kb");
    List<String> rows = new ArrayList<>();
    for (LogSplit split : reading.table.split(reading.file(), 0, 2, () -> 0)) {
      rows.addAll(reading.rows(split));
    }

    assertThat(rows)
        .isEqualTo(times.stream().map(time -> TimestampData.fromInstant(time).toString()).toList());
  }

  @Test
  void aCompressedFileThatALongerOneReplacedIsMissingAndNotDamaged() throws IOException {
    Path log = write(folder.resolve("a.log.1.gz"), "1\n");
    Reading reading = new Reading(folder, false);
    LogSplit split = reading.wholeFile();
    write(log, numbers(2, 100));

    assertThatThrownBy(() -> reading.rows(split))
        .hasMessageContainingAll(log.toString(), "removed or replaced");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.log", "a.log.1", "a.log.1.gz"})
  void readsAGrowingFileUpToItsListedSize(String laterName) throws IOException {
    Path log = write(folder.resolve("a.log"), "1\n");
    Reading reading = new Reading(folder, false);
    LogSplit split = reading.wholeFile();
    Files.delete(log);
    write(folder.resolve(laterName), "1\n2\n");

    assertThat(reading.rows(split)).containsExactly("1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "1\n", "8\n9\n10\n"})
  void namesAFileThatHasVanishedOrWasReplaced(String replacement) throws IOException {
    Path log = write(folder.resolve("a.log"), "1\n2\n");
    Reading reading = new Reading(folder, false);
    LogSplit split = reading.wholeFile();
    Files.delete(log);
    if (!replacement.isEmpty()) {
      write(log, replacement);
    }

    assertThatThrownBy(() -> reading.rows(split))
        .hasMessageContainingAll(log.toString(), "removed or replaced");
    Reading skipping = new Reading(folder, false, "source.skip-missing-files", "true");
    assertThat(skipping.rows(split)).isEmpty();
    assertThat(skipping.missingFiles.getCount()).isOne();
  }
}
