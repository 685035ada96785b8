package io.github.flinkgrok.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.parse.plan.Binding;
import io.github.flinkgrok.parse.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.util.CheckpointedPosition;
import org.apache.flink.table.data.RowData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LogFileReaderTest {
  private static final Map<String, String> NUMBER = Map.of("grok.pattern", "^%{INT:n}$");

  @TempDir Path folder;

  /** A row's first column, and the split that a checkpoint right after that row would hold. */
  private record Read(String value, FileSourceSplit checkpoint) {}

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void resumesAfterEveryRowWithTheHeaderAndTheRejectsBeforeIt(boolean rejectsAreRows)
      throws IOException {
    Map<String, String> options =
        Map.of(
            "grok.breaker", "csv",
            "grok.source", "b",
            "grok.pattern", "^%{INT:n}$",
            "grok.max-errors", "3");
    Binding binding = rejectsAreRows ? Binding.derived().withRejectsReceived() : Binding.derived();
    List<Read> all = read(split("a,b\n,x\n,1\n\"\n\",2\n,x\nshort\n,3"), options, binding);

    assertThat(values(all)).hasSize(rejectsAreRows ? 6 : 3).containsSubsequence("1", "2", "3");
    for (int i = 0; i < all.size(); i++) {
      assertThat(values(read(all.get(i).checkpoint(), options, binding)))
          .isEqualTo(values(all.subList(i + 1, all.size())));
    }
  }

  @Test
  void resumesAtTheSameEventUnderACorrectedExpression() throws IOException {
    FileSourceSplit checkpoint = read(split("a\nb\n1\nc\n2\n"), NUMBER).get(0).checkpoint();

    assertThat(values(read(checkpoint, Map.of("grok.pattern", "%{WORD:n}"))))
        .containsExactly("c", "2");
  }

  @ParameterizedTest
  @CsvSource({"grok.breaker, line", "grok.max-event-bytes, 4"})
  void refusesToResumeWhereOtherOptionsCutOtherEvents(String key, String value) throws IOException {
    Map<String, String> options =
        new HashMap<>(Map.of("grok.breaker", "indented", "grok.max-errors", "-1"));
    FileSourceSplit checkpoint =
        read(split("a\n more\n".repeat(100)), options).get(50).checkpoint();
    options.put(key, value);

    assertThatThrownBy(() -> read(checkpoint, options))
        .hasMessageContainingAll("Cannot resume", "a.log", "as they were");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 200_000})
  void failsOnAFileThatIsTruncatedWhileItIsRead(int regrown) throws IOException {
    ResolvedSpec spec = ResolvedSpec.fromOptions(NUMBER, BreakerType.LINE);
    GrokBulkFormat format =
        new GrokBulkFormat(
            spec.breaker(), spec.bind(Binding.derived()), TypeInformation.of(RowData.class));
    try (var reader = format.createReader(new Configuration(), split("1\n".repeat(100_000)))) {
      assertThat(reader.readBatch().next()).isNotNull();
      split("2\n".repeat(regrown));

      assertThatThrownBy(reader::readBatch).hasMessageContainingAll("a.log", "removed or replaced");
    }
  }

  /**
   * Version 1 made an event of each line here but the indented ones and Python's first of a
   * message.
   */
  @Test
  void aPositionOfVersion1CountsTracesAsThatVersionCutThem() throws IOException {
    String traces =
        """
      PHP Fatal error:  Uncaught Exception: no cart in /srv/a.php:9
      Stack trace:
      #0 /srv/a.php(3): load()
      #1 {main}
      ERROR failed
      Traceback (most recent call last):
        File "a.py", line 8, in run
      shop.Failed: (409)
      Reason: Conflict
      """;
    String text = traces + "INFO one\nINFO two\nINFO three\n";
    CRC32 crc = new CRC32();
    crc.update(text.getBytes(UTF_8));
    Map<String, String> options = Map.of("grok.breaker", "stack-trace");

    List<Read> rest =
        read(
            split(text).updateWithCheckpointedPosition(new CheckpointedPosition(crc.getValue(), 7)),
            options);

    assertThat(values(rest)).containsExactly("INFO two", "INFO three");
    assertThat(values(read(rest.get(0).checkpoint(), options))).containsExactly("INFO three");
  }

  @Test
  void resumesInAFileThatHasGrown() throws IOException {
    FileSourceSplit checkpoint = read(split("1\n2\n"), NUMBER).get(0).checkpoint();
    Files.writeString(folder.resolve("a.log"), "3\n", StandardOpenOption.APPEND);

    assertThat(values(read(checkpoint, NUMBER))).containsExactly("2", "3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"2\n", "1\n"})
  void refusesToResumeInAFileThatWasReplacedOrShortened(String line) throws IOException {
    FileSourceSplit checkpoint = read(split("1\n".repeat(2000)), NUMBER).get(1500).checkpoint();
    split(line.repeat(line.startsWith("1") ? 1000 : 3000));

    assertThatThrownBy(() -> read(checkpoint, NUMBER))
        .hasMessageContainingAll("Cannot resume", "a.log");
  }

  @Test
  void nothingOfAFileThatWasLeftHalfReadReachesTheNext() throws IOException {
    ResolvedSpec spec =
        ResolvedSpec.fromOptions(
            Map.of("grok.source", "b", "grok.pattern", "%{INT:n}"), BreakerType.CSV);
    GrokBulkFormat format =
        new GrokBulkFormat(
            spec.breaker(), spec.bind(Binding.derived()), TypeInformation.of(RowData.class));
    try (var first =
        format.createReader(new Configuration(), split("a,b\n" + "1,234\n".repeat(50_000)))) {
      assertThat(first.readBatch().next()).isNotNull();
    }

    assertThat(values(read(split("b,a\n5,6\n"), format))).containsExactly("5");
  }

  @Test
  void readsAFileThatEndsWithItsLastChunk() throws IOException {
    assertThat(read(split("123\n".repeat(1 << 16)), NUMBER)).hasSize(1 << 16);
  }

  private FileSourceSplit split(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("a.log"), text);
    long size = Files.size(file);
    return new FileSourceSplit(
        "0", new org.apache.flink.core.fs.Path(file.toUri()), 0, size, 0, size);
  }

  private static List<Read> read(FileSourceSplit split, Map<String, String> options)
      throws IOException {
    return read(split, options, Binding.derived());
  }

  private static List<Read> read(
      FileSourceSplit split, Map<String, String> options, Binding binding) throws IOException {
    ResolvedSpec spec = ResolvedSpec.fromOptions(options, BreakerType.LINE);
    Plan plan = spec.bind(binding);
    return read(split, new GrokBulkFormat(spec.breaker(), plan, TypeInformation.of(RowData.class)));
  }

  private static List<Read> read(FileSourceSplit split, GrokBulkFormat format) throws IOException {
    List<Read> rows = new ArrayList<>();
    try (var reader = format.createReader(new Configuration(), split)) {
      for (var batch = reader.readBatch(); batch != null; batch = reader.readBatch()) {
        for (var next = batch.next(); next != null; next = batch.next()) {
          RowData row = next.getRecord();
          rows.add(
              new Read(
                  row.isNullAt(0) ? null : row.getString(0).toString(),
                  split.updateWithCheckpointedPosition(
                      new CheckpointedPosition(next.getOffset(), next.getRecordSkipCount()))));
        }
      }
    }
    return rows;
  }

  private static List<String> values(List<Read> rows) {
    return rows.stream().map(Read::value).toList();
  }
}
