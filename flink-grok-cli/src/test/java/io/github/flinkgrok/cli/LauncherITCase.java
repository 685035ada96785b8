package io.github.flinkgrok.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.condition.OS.LINUX;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;

/** {@code bin/flink-grok} as a process. */
class LauncherITCase {
  @TempDir Path folder;

  @Test
  void theReadmesFirstCommandPrintsATypedReportAndLeavesNothingBehind() throws Exception {
    Run run =
        Run.ofShell(
            "JAVA_OPTS=-Djava.io.tmpdir=%s bin/flink-grok sql examples/access-log.sql"
                .formatted(folder));

    assertThat(run.lines())
        .contains("|      404 |        6 |       5 |        972 | 2026-03-02 08:50:33.000 |");
    assertThat(run.err()).isEmpty();
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void worksThroughALinkFromAnotherFolderInTheCLocale() throws Exception {
    Run run =
        Run.ofShell(
            """
            ln -s "$PWD/bin/flink-grok" '%s/link' && cd '%1$s' && echo 'Zoë=1' > été.log
            LC_ALL=C ./link parse --pattern 'Zoë=%%{INT:größe}' été.log
            status=$? && rm été.log && exit $status
            """
                .formatted(folder));

    assertThat(run.lines()).containsExactly("{\"größe\":\"1\"}");
  }

  @Test
  void aClosedPipeEndsParseQuietly() throws Exception {
    Run run =
        Run.ofShell("yes 2>/dev/null | bin/flink-grok parse | head -1; exit ${PIPESTATUS[1]}");

    assertThat(run.lines()).containsExactly("{\"_raw\":\"y\"}");
    assertThat(run.err()).isEmpty();
  }

  @Test
  @EnabledOnOs(LINUX)
  void anEndlessQueryListensOnLoopbackAndEndsWithItsPipe() throws Exception {
    Path log = Files.writeString(folder.resolve("a.log"), "1\n\033[2J\n");
    Files.writeString(
        folder.resolve("endless.sql"),
        """
        CREATE TABLE t (n INT) WITH ('connector' = 'filesystem', 'path' = '%s', 'format' = 'grok',
                                     'grok.pattern' = '^%%{INT:n}');
        CREATE TABLE ticks (n INT) WITH ('connector' = 'datagen', 'rows-per-second' = '20');
        SELECT COUNT(*) AS c FROM t;
        SELECT COUNT(*) AS c FROM ticks;
        """
            .formatted(log));
    // After three rows, prints the local address of each socket on which the JVM listens.
    Run run =
        Run.ofShell(
            """
            exec 3< <(exec bin/flink-grok sql --json '%s/endless.sql')
            jvm=$!
            for row in 1 2 3; do read -r line <&3 && echo "$line"; done
            for inode in $(readlink /proc/$jvm/fd/* | sed -n 's/^socket:.\\(.*\\).$/\\1/p'); do
              awk -v inode=$inode '$4 == "0A" && $10 == inode { print $2 }' /proc/net/tcp*
            done
            exec 3<&-
            wait $jvm
            """
                .formatted(folder));

    assertThat(run.lines()).startsWith("{\"c\":1}", "{\"c\":1}", "{\"_op\":\"-U\",\"c\":1}");
    assertThat(run.lines().stream().skip(3)).isNotEmpty().allMatch(at -> at.contains("0100007F:"));
    assertThat(run.err()).hasLineCount(1).contains("a.log, line 2", "\\u001b[2J");
  }

  /** Maven is replaced by a script that notes each call and copies the real build. */
  @Test
  void buildsOnceWhenTwoStartTogetherAndAgainAfterAChange() throws Exception {
    Run run =
        Run.ofShell(
            """
            export built=$PWD/flink-grok-cli/target
            mkdir '%s/a copy' && cp -R bin pom.xml '%1$s/a copy' && cd '%1$s/a copy' || exit
            for module in flink-grok-{core,sql,convert,cli}; do mkdir -p $module/src/main; touch $module/pom.xml; done
            echo '#!/bin/sh
              echo built >> builds; sleep 1
              ln -sf "$built/lib" flink-grok-cli/target/; cp "$built/flink-grok-cli.jar" flink-grok-cli/target/' > bin/mvn
            chmod +x bin/mvn; PATH=$PWD/bin:$PATH
            mkdir flink-grok-cli/target; true & wait $!; ln -s $! flink-grok-cli/target/build.lock
            run() { echo a | flink-grok parse; }
            run & run & wait
            run; cat builds
            touch flink-grok-core/src/main/New.java; run; cat builds
            rm flink-grok-cli/target/lib
            """
                .formatted(folder));

    String row = "{\"_raw\":\"a\"}";
    assertThat(run.lines()).containsExactly(row, row, row, "built", row, "built", "built");
  }
}
