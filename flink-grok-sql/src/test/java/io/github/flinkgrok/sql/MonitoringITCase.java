package io.github.flinkgrok.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.util.CloseableIterator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(180)
class MonitoringITCase extends SqlTestBase {
  private static final int ROWS_PER_FILE = 30_000;
  private static final int FILES = 5;

  /** The cluster runs in this JVM. */
  private static final Set<Integer> FAIL_AT = ConcurrentHashMap.newKeySet();

  private static final List<Integer> SEEN = Collections.synchronizedList(new ArrayList<>());

  @Test
  void rotatingFilesGiveEveryRowOnceUnderFailures() throws Exception {
    IntStream.range(0, 2 * FILES).forEach(i -> FAIL_AT.add(i * ROWS_PER_FILE / 2 + 7_000));
    List<Integer> rows = new ArrayList<>();
    DataStream<Integer> numbers =
        numbers(2, Map.of("restart-strategy.type", "fixed-delay"))
            .map(
                n -> {
                  if (FAIL_AT.remove(n)) {
                    throw new IllegalStateException("An injected failure");
                  }
                  // Slow enough for checkpoints to fall within the splits.
                  Thread.sleep(n % 100 == 0 ? 2 : 0);
                  return n;
                });
    try (CloseableIterator<Integer> results = numbers.executeAndCollect()) {
      for (int file = 0; file < FILES; file++) {
        rotate(file);
        // The next rotation comes while this file is being read.
        while (rows.size() <= file * ROWS_PER_FILE) {
          rows.add(results.next());
        }
      }
      while (rows.size() < FILES * ROWS_PER_FILE) {
        rows.add(results.next());
      }
      write("app.last", "event\n  -1\n");
      assertThat(results.next()).isEqualTo(-1);
    }

    assertThat(FAIL_AT).isEmpty();
    assertEachOnce(rows, FILES);
  }

  @Test
  void aSavepointResumesAtAnotherParallelismAfterARotation(@TempDir Path savepoints)
      throws Exception {
    rotate(0);
    rotate(1);
    JobClient first = start(2, Map.of(), 1);
    awaitRows(first, 1000);
    String savepoint =
        first.stopWithSavepoint(false, savepoints.toString(), SavepointFormatType.CANONICAL).get();
    assertThat(SEEN).hasSizeLessThan(2 * ROWS_PER_FILE);
    rotate(2);

    JobClient second = start(1, Map.of("execution.state-recovery.path", savepoint), 0);
    awaitRows(second, 3 * ROWS_PER_FILE);
    Files.writeString(logs.resolve("app.1"), "event\n  -1\n", StandardOpenOption.APPEND);
    awaitRows(second, 3 * ROWS_PER_FILE + 1);
    second.cancel().get();

    assertThat(SEEN.remove(3 * ROWS_PER_FILE)).isEqualTo(-1);
    assertEachOnce(SEEN, 3);
  }

  private JobClient start(int parallelism, Map<String, String> settings, int millisPerRow)
      throws Exception {
    DataStream<Integer> numbers = numbers(parallelism, settings);
    numbers.map(
        n -> {
          Thread.sleep(millisPerRow);
          return SEEN.add(n);
        });
    return numbers.getExecutionEnvironment().executeAsync();
  }

  private static void awaitRows(JobClient job, int count) throws Exception {
    while (SEEN.size() < count) {
      if (job.getJobStatus().get().isGloballyTerminalState()) {
        job.getJobExecutionResult().get();
      }

      Thread.sleep(20);
    }
  }

  private static void assertEachOnce(List<Integer> rows, int files) {
    assertThat(rows.stream().sorted().toList())
        .isEqualTo(IntStream.range(0, files * ROWS_PER_FILE).boxed().toList());
  }

  private DataStream<Integer> numbers(int parallelism, Map<String, String> settings) {
    Map<String, String> all = new HashMap<>();
    all.put("parallelism.default", String.valueOf(parallelism));
    all.put("execution.checkpointing.interval", "50 ms");
    all.put("restart-strategy.type", "disable");
    all.put("restart-strategy.fixed-delay.attempts", "100");
    all.put("restart-strategy.fixed-delay.delay", "0 s");
    all.putAll(settings);
    StreamTableEnvironment streams =
        StreamTableEnvironment.create(
            StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(all)));
    streams.executeSql(
        """
        CREATE TABLE t (n INT) WITH (
          'connector' = 'grok-files', 'path' = '%s/app.*', 'source.monitor-interval' = '50 ms',
          'source.quiet-period' = '300 ms', 'source.split-size' = '300 kb',
          'grok.breaker.flush-timeout' = '200 ms', 'grok.breaker' = 'indented', 'grok.pattern' = '^event\\s+%%{INT:n}')
        """
            .formatted(logs));
    return streams.toDataStream(streams.from("t")).map(row -> (Integer) row.getField("n"));
  }

  /** Shifts the older files up, compresses the one before, and writes {@code app.1}. */
  private void rotate(int file) throws IOException {
    for (int age = file; age > 1; age--) {
      Files.move(logs.resolve("app." + age + ".gz"), logs.resolve("app." + (age + 1) + ".gz"));
    }
    if (file > 0) {
      Path plain = Files.move(logs.resolve("app.1"), logs.resolve("app.2"));
      try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(logs.resolve(".gz")))) {
        Files.copy(plain, out);
      }
      Files.move(logs.resolve(".gz"), logs.resolve("app.2.gz"));
      Files.delete(plain);
    }
    String events =
        IntStream.range(file * ROWS_PER_FILE, (file + 1) * ROWS_PER_FILE)
            .mapToObj(n -> "event\n                    " + n + "\n")
            .collect(Collectors.joining());
    Files.move(write(".next", events), logs.resolve("app.1"));
  }
}
