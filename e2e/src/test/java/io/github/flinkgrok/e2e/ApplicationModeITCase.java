package io.github.flinkgrok.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A cluster for each job, with the examples jar in usrlib/ and nothing of ours in lib/. */
class ApplicationModeITCase {
  private static final String EXAMPLES = "io.github.flinkgrok.examples.";

  @TempDir private Path folder;
  @AutoClose private Cluster cluster;
  private Path output;

  @BeforeEach
  void installTheJar() throws IOException {
    output = folder.resolve("output");
    cluster = new Cluster(folder);
    cluster.install(Project.examplesJar(), "usrlib");
  }

  @Test
  void aDataStreamJobRuns() throws Exception {
    cluster.runApplication(
        EXAMPLES + "ErrorsPerMinute",
        "--input=" + Project.ROOT.resolve("examples/pods.log"),
        "--output=" + output,
        "--parallelism=2");

    assertThat(FileSink.lines(output.resolve("counts")))
        .containsExactlyInAnyOrder(
            "2026-03-05T10:00:00Z checkout-1 2",
            "2026-03-05T10:00:00Z search-1 1",
            "2026-03-05T10:01:00Z checkout-2 1");
    assertThat(FileSink.lines(output.resolve("dead-letters"))).hasSize(2);
  }

  @Test
  void theSqlScriptOfTheDocsRuns() throws Exception {
    Path script =
        Files.writeString(
            folder.resolve("job.sql"), Project.block("docs/deployment.md", "sql", "${output}"));

    cluster.runApplication(
        EXAMPLES + "SqlScript",
        "--input=" + Project.ROOT.resolve("examples/access.log"),
        "--output=" + output,
        script.toString());

    assertThat(FileSink.lines(output))
        .hasSize(60)
        .filteredOn(row -> !row.matches("\\{\"clientip\":\".+\",\"response\":\\d{3},.*:null}"))
        .singleElement()
        .asString()
        .contains("\"_unmatched_rows\":\"2001:db8::1f3 - - ");
  }
}
