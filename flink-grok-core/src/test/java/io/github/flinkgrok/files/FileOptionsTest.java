package io.github.flinkgrok.files;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileOptionsTest {
  @ParameterizedTest
  @CsvSource({
    "1000, 1, 1000",
    "100, 2, 100",
    "101, 2, 51",
    "220, 2, 55",
    "400, 2, 100",
    "120, 8, 15"
  })
  void aLargeFileGivesEachReaderAsManyRanges(long size, int readers, long rangeBytes) {
    FileOptions options = new Reading("logs", false, "source.split-size", "100 b").table.files();

    assertThat(options.rangeBytes(size, readers)).isEqualTo(rangeBytes);
  }
}
