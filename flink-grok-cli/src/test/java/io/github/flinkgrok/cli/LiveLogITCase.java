package io.github.flinkgrok.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real launcher, since these need a process of its own. */
class LiveLogITCase {
  @TempDir Path folder;

  private String script(String settings, String options) throws IOException {
    return Files.writeString(
            folder.resolve("job.sql"),
            settings
                + "CREATE TABLE t (n INT) WITH ('connector' = 'grok-files', 'path' = '%s/logs', 'grok.pattern' = '^%%{INT:n}$'%s);\nSELECT * FROM t;"
                    .formatted(folder, options))
        .toString();
  }

  @Test
  void saysWhenAndWhyAJobRestartsAndWarnsOnce() throws Exception {
    Files.writeString(
        Files.createDirectory(folder.resolve("logs")).resolve("a.log"), "oops\nagain\n");
    String settings =
        """
        SET 'execution.checkpointing.interval' = '1 min';
        SET 'restart-strategy.type' = 'fixed-delay';
        SET 'restart-strategy.fixed-delay.attempts' = '2';
        SET 'restart-strategy.fixed-delay.delay' = '3 s';
        """;

    // One poll only: if news of a later one meets the failing task, Flink gives its loss as the
    // cause.
    Run run =
        Run.ofShell(
            "bin/flink-grok sql "
                + script(settings, ", 'source.monitor-interval' = '1 h', 'grok.max-errors' = '1'"));

    assertThat(run.status()).isOne();
    assertThat(run.err())
        .containsPattern("The job failed at \\S+Z and restarts: Too many rejects")
        .containsOnlyOnce("and restarts, for the same reason.")
        .containsOnlyOnce("'oops'");
  }

  @Test
  void aFolderThatMayBeListedButNotEnteredFailsByName() throws Exception {
    Path closed = Files.createDirectories(folder.resolve("logs/closed"));
    Files.writeString(closed.resolve("a.log"), "1\n");
    Files.writeString(folder.resolve("logs/b.log"), "2\n");
    Files.setPosixFilePermissions(closed, PosixFilePermissions.fromString("rw-r--r--"));

    // The superuser enters any folder, unless it gives that up.
    Run run =
        Run.ofShell(
            "[[ $(id -u) = 0 ]] && as='setpriv --bounding-set=-dac_override,-dac_read_search'\n$as bin/flink-grok sql "
                + script("", ""));
    Files.setPosixFilePermissions(closed, PosixFilePermissions.fromString("rwx------"));

    assertThat(run.status()).isOne();
    assertThat(run.err()).contains("closed/a.log: permission denied");
  }

  @Test
  void theExampleFollowsItsLogThroughARotation() throws Exception {
    String script =
        Files.readString(Run.ROOT.resolve("examples/live-log.sql"))
            .replace("/tmp/live", folder.toString());
    Path file = Files.writeString(folder.resolve(".job.sql"), script);

    Run run =
        Run.ofShell(
            """
        cd %s; mkfifo .rows
        %s/bin/flink-grok sql --json %s > .rows & job=$!
        exec 3< .rows
        echo '2026-03-02T08:00:01Z ERROR no route' >> app.log
        read -r row <&3; echo "$row"
        mv app.log app.log.1
        echo '2026-03-02T08:00:02Z ERROR still none' >> app.log
        read -r row <&3; echo "$row"
        kill $job
        """
                .formatted(folder, Run.ROOT, file));

    assertThat(run.lines())
        .satisfiesExactly(
            first -> assertThat(first).contains("no route"),
            second -> assertThat(second).contains("still none"));
  }
}
