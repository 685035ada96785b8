package io.github.flinkgrok.files;

import static io.github.flinkgrok.files.Reading.numbers;
import static io.github.flinkgrok.files.Reading.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkgrok.files.read.LogSplit;
import io.github.flinkgrok.files.read.LogTable;
import io.github.flinkgrok.files.source.SourceState;
import io.github.flinkgrok.files.tracking.FolderTracker;
import io.github.flinkgrok.parse.TooManyRejectsException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Properties;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.FileSourceSplitSerializer;
import org.apache.flink.connector.file.src.util.Utils;
import org.apache.flink.table.data.RowData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Restores what the first release saved, which must never be written anew. It had been reading
 * {@code /saved-logs}; the files are found again here as rotated ones are.
 */
class SavedStateTest {
  private static final String NUMBER = "^%{INT:n}$";

  /** Six rejects come before the checkpoint, which is right after the row 59997. */
  private static final String READING = "bad\n".repeat(6) + numbers(0, 60_000) + "bad\n".repeat(4);

  @TempDir Path folder;

  @Test
  void restoresASplit() throws IOException {
    write(folder.resolve("a.log"), READING);
    LogSplit split = new Reading(folder, false).splits.deserialize(1, saved("split"));

    assertThat(new Reading(folder, false, "grok.pattern", NUMBER).rows(split))
        .containsExactly("59998", "59999");
    Reading strict = new Reading(folder, false, "grok.pattern", NUMBER, "grok.max-errors", "9");
    assertThatThrownBy(() -> strict.rows(split)).isInstanceOf(TooManyRejectsException.class);
  }

  @Test
  void restoresTheEnumerator() throws IOException {
    write(folder.resolve("a.log"), READING);
    write(folder.resolve("b.gz"), "1\n2\n");
    write(folder.resolve("c.log"), "3\n");
    Reading reading =
        new Reading(folder, false, "source.monitor-interval", "1 s", "source.quiet-period", "0 s");
    SourceState state = reading.states.deserialize(1, saved("enumerator"));

    assertThat(List.of(state.listed(), state.nextSplitId(), state.reached()))
        .isEqualTo(List.of(true, 5L, 1234L));
    assertThat(state.pending()).hasSize(1);
    assertThat(reading.rows(state.pending().get(0))).containsExactly("1", "2");
    assertThat(
            new FolderTracker(reading.table.files(), state.known(), state.nextLogId(), true, 0)
                .poll(0)
                .newLogs())
        .extracting(log -> log.sighting().named().below())
        .containsExactly("c.log");
  }

  @Test
  void restoresThePositionOfTheFilesystemFormat() throws IOException {
    Path log = write(folder.resolve("a.log"), READING);
    FileSourceSplit saved = FileSourceSplitSerializer.INSTANCE.deserialize(1, saved("format"));
    FileSourceSplit split =
        new FileSourceSplit(
                "1",
                new org.apache.flink.core.fs.Path(log.toUri()),
                0,
                saved.length(),
                0,
                saved.fileSize())
            .updateWithCheckpointedPosition(saved.getReaderPosition().orElseThrow());
    LogTable table = new Reading(folder, false, "grok.pattern", NUMBER).table;
    GrokBulkFormat format =
        new GrokBulkFormat(table.breaker(), table.plan(), TypeInformation.of(RowData.class));

    List<String> rows = new ArrayList<>();
    Utils.forEachRemaining(
        format.restoreReader(new Configuration(), split),
        row -> rows.add(row.getString(0).toString()));
    assertThat(rows).containsExactly("59998", "59999");
  }

  @Test
  void aRowIdNeverChanges() throws IOException {
    write(folder.resolve("a.log"), READING);
    LogSplit split = new Reading(folder, false).splits.deserialize(1, saved("split"));

    assertThat(new Reading(folder, true).rows(split).get(0))
        .endsWith("|c493353ce5937c0a0000000552e664d86d52");
  }

  @Test
  void refusesAnUnknownVersion() {
    assertThatThrownBy(() -> new Reading(folder, false).splits.deserialize(3, saved("split")))
        .hasMessageContaining("unknown version 3");
  }

  private static byte[] saved(String key) throws IOException {
    Properties states = new Properties();
    try (InputStream in = SavedStateTest.class.getResourceAsStream("/file-states-v1.properties")) {
      states.load(in);
    }
    return HexFormat.of().parseHex(states.getProperty(key));
  }
}
