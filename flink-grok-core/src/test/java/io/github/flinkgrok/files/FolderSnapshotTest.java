package io.github.flinkgrok.files;

import static io.github.flinkgrok.files.Reading.numbers;
import static io.github.flinkgrok.files.Reading.write;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.files.tracking.FolderSnapshot;
import io.github.flinkgrok.files.tracking.Sighting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FolderSnapshotTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"5, 0", "5, 100", "50000, 0", "50000, 50", "50000, 100"})
  void aFileThatIsBeingCompressedIsReadOnce(int lines, int percentDone) throws IOException {
    String text = numbers(0, lines);
    Path original = write(folder.resolve("x.1"), text);
    Path copy = write(folder.resolve("x.1.gz"), text);
    byte[] whole = Files.readAllBytes(copy);
    Files.write(copy, Arrays.copyOf(whole, whole.length * percentDone / 100));
    Reading reading = new Reading(folder, false);

    List<Sighting> found = take(reading);
    Files.write(copy, whole);
    Files.delete(original);

    assertThat(rows(reading, found)).isEqualTo(text.lines().toList());
  }

  @Test
  void aCompressedFileWithAnotherTextOrAnotherNameIsNoCopy() throws IOException {
    write(folder.resolve("start"), "a\n");
    write(folder.resolve("start.gz"), "b\n");
    write(folder.resolve("name.gz"), "a\n");
    write(folder.resolve("end"), numbers(0, 50_000));
    write(folder.resolve("end.gz"), numbers(0, 50_001));

    assertThat(take(new Reading(folder, false)))
        .extracting(each -> each.named().below())
        .containsExactlyInAnyOrder("start", "start.gz", "name.gz", "end", "end.gz");
  }

  private static List<Sighting> take(Reading reading) throws IOException {
    return FolderSnapshot.take(reading.table.files(), reading.table.newSelection());
  }

  private static List<String> rows(Reading reading, List<Sighting> files) throws IOException {
    List<String> rows = new ArrayList<>();
    for (Sighting found : files) {
      rows.addAll(reading.rows(reading.whole(found)));
    }
    return rows;
  }
}
