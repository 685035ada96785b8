package io.github.flinkgrok.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.benchmarks.job.AccessLogJob;
import io.github.flinkgrok.benchmarks.job.Cluster;
import io.github.flinkgrok.benchmarks.matcher.Engine;
import io.github.flinkgrok.benchmarks.matcher.Workload;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What the benchmarks time gives the right result. Nothing is timed here. */
class ContestantsITCase {
  @AfterAll
  static void stopTheCluster() throws Exception {
    Cluster.stop();
  }

  @ParameterizedTest
  @EnumSource(names = "FLINK_GROK", mode = EnumSource.Mode.EXCLUDE)
  void anEngineFindsTheGroupsThatWeFind(Engine engine) throws Exception {
    for (Workload workload : Workload.all()) {
      assertThat(engine.pass(workload).getAsLong())
          .as(workload.name())
          .isEqualTo(Engine.FLINK_GROK.pass(workload).getAsLong());
    }
  }

  @ParameterizedTest
  @EnumSource
  void aJobGivesEveryRow(AccessLogJob job, @TempDir Path folder) throws Exception {
    List<String> lines = Logs.generatedAccess().subList(0, 100);
    Path file = folder.resolve("access.log");
    int copies = Logs.repeat(lines, 50_000, file);
    assertThat(job.run(file)).isEqualTo(job.expected(lines, copies));
  }
}
