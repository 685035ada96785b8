package io.github.flinkgrok.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.benchmarks.breaking.JavaLog;
import io.github.flinkgrok.benchmarks.breaking.OneLongLine;
import io.github.flinkgrok.benchmarks.breaking.TraceReader;
import io.github.flinkgrok.benchmarks.job.Totals;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the breaking suite times gives the right result. Nothing is timed here. */
class BreakingContestantsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void aReaderGivesEveryEventWhole(TraceReader reader) throws Exception {
    JavaLog log = JavaLog.write(folder.resolve("java.log"), 300_000);

    assertThat(log.lines().rows()).isGreaterThan(2 * log.events().rows());
    assertThat(reader.pass(log).call()).isEqualTo(reader.expected(log));
  }

  @ParameterizedTest
  @EnumSource
  void oneLongLineLosesNothing(OneLongLine input) throws Exception {
    Path file = folder.resolve("one-line.log");
    Totals written = input.write(file, 2_500_000);

    assertThat(input.read(file)).isEqualTo(written);
  }
}
