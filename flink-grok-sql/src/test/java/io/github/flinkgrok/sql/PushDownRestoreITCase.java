package io.github.flinkgrok.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Savepoints in the middle of a bounded read with a WHERE or a LIMIT. */
@Timeout(180)
class PushDownRestoreITCase extends SqlTestBase {
  private static final int ROWS_PER_FILE = 50_000;
  private static final Path STORED = Path.of("src/test/resources/savepoints/3/FILTERED");
  private static final String FILTERED = "SELECT n FROM t WHERE part >= 1";
  private static final String UNPUSHED = ", 'source.push-down' = 'false'";

  // The cluster runs in this JVM.
  private static final List<Integer> SEEN = Collections.synchronizedList(new ArrayList<>());

  @TempDir Path savepoints;

  @BeforeEach
  void writeFiles() throws IOException {
    SEEN.clear();
    RelocatedFileSystem.root = logs.toFile();
    for (int part = 0; part < 3; part++) {
      write(
          "logs/" + part + "/x.log",
          numbers(part, part + 1).stream().map(n -> n + "\n").collect(Collectors.joining()));
    }
  }

  @Test
  void aSavepointWithoutPushDownRestoresWithAFilter() throws Exception {
    resume(FILTERED, stopMidway(FILTERED, UNPUSHED));

    assertThat(SEEN.stream().sorted().toList()).isEqualTo(numbers(1, 3));
  }

  @Test
  void aSavepointWithoutPushDownRestoresWithALimit() throws Exception {
    // Wide rows fill the network buffers soon, so the savepoint waits behind few of them.
    String query = "SELECT n, wide FROM t LIMIT 60000";
    resume(query, stopMidway(query, UNPUSHED));

    assertThat(SEEN.size()).isEqualTo(60_000);
    assertThat(SEEN.stream().distinct().count()).isEqualTo(60_000);
  }

  @Test
  void aFilterThatLeftOutFilesMayNarrowButNotWiden() throws Exception {
    String savepoint = stopMidway(FILTERED, "");
    int saved = SEEN.size();

    assertThatThrownBy(() -> resume("SELECT n FROM t WHERE part >= 0", savepoint))
        .hasStackTraceContaining("it left files unread for part >= '1'");
    // A restored reader may emit before the enumerator refuses. No sink would commit those rows.
    SEEN.subList(saved, SEEN.size()).clear();
    resume("SELECT n FROM t WHERE part >= 1 AND name = 'x.log'", savepoint);
    assertThat(SEEN.stream().sorted().toList()).isEqualTo(numbers(1, 3));
  }

  @Test
  void version3GivesTheRemainingRowsOnce() throws Exception {
    int before = Integer.parseInt(Files.readString(STORED.resolve("row-count.txt")).strip());
    resume(FILTERED, STORED.toAbsolutePath().toString());

    assertThat(SEEN).isEqualTo(numbers(1, 3).stream().skip(before).toList());
  }

  @Test
  @EnabledIfSystemProperty(named = "savepoint.version", matches = "3")
  void write() throws Exception {
    Path written = Path.of(URI.create(stopMidway(FILTERED, "")));
    Files.copy(written.resolve("_metadata"), Files.createDirectories(STORED).resolve("_metadata"));
    Files.writeString(STORED.resolve("row-count.txt"), SEEN.size() + "\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT n FROM t WHERE part = 1 AND n > 5",
        "SELECT * FROM t WHERE part = 1",
        "SELECT part, COUNT(*) FROM t WHERE name LIKE '%.log' GROUP BY part",
        "SELECT n FROM t LIMIT 5",
        "SELECT n FROM t WHERE part IN (1, 2) LIMIT 5",
        "SELECT COUNT(*) FROM TABLE(TUMBLE(TABLE timed, DESCRIPTOR(ts), INTERVAL '1' HOUR))"
            + " WHERE part = 1 GROUP BY window_start, window_end"
      })
  void operatorsKeepTheIdsThatTheirStateIsSavedUnder(String query) {
    assertThat(operatorIds(query, "")).isEqualTo(operatorIds(query, UNPUSHED));
  }

  private List<String> operatorIds(String query, String options) {
    StreamExecutionEnvironment env = job(query, options, Map.of(), false);
    JobGraph graph = env.getStreamGraph().getJobGraph();
    return graph.getVerticesSortedTopologicallyFromSources().stream()
        .flatMap(vertex -> vertex.getOperatorIDs().stream())
        .map(ids -> ids.getGeneratedOperatorID().toString())
        .toList();
  }

  private String stopMidway(String query, String options) throws Exception {
    JobClient job = job(query, options, Map.of(), true).executeAsync();
    while (SEEN.isEmpty()) {
      assertThat(job.getJobStatus().get().isGloballyTerminalState()).isFalse();
      Thread.sleep(10);
    }
    return job.stopWithSavepoint(false, savepoints.toString(), SavepointFormatType.CANONICAL).get();
  }

  private void resume(String query, String savepoint) throws Exception {
    job(query, "", Map.of("execution.state-recovery.path", savepoint), false).execute();
  }

  private StreamExecutionEnvironment job(
      String query, String options, Map<String, String> settings, boolean crawl) {
    Map<String, String> all = new HashMap<>(settings);
    all.put("parallelism.default", "1");
    all.put("restart-strategy.type", "disable");
    StreamExecutionEnvironment env =
        StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(all));
    StreamTableEnvironment streams = StreamTableEnvironment.create(env);
    streams.executeSql(
        "CREATE TABLE t (n INT, part INT, wide STRING, name STRING METADATA FROM 'file.name') WITH ('connector' = 'grok-files',"
            + " 'grok.pattern' = '%{INT:n}', 'file-layout' = '^%{INT:part}/', 'path' = 'relocated:///logs',"
            + " 'grok.fields.wide.default' = '"
            + "x".repeat(300)
            + "'"
            + options
            + ")");
    streams.executeSql(
        "CREATE TABLE timed (ts AS TO_TIMESTAMP_LTZ(n, 0), WATERMARK FOR ts AS ts) LIKE t");
    streams.toChangelogStream(streams.sqlQuery(query)).map(new Collect(crawl));
    return env;
  }

  private static List<Integer> numbers(int firstPart, int endPart) {
    return IntStream.range(firstPart * ROWS_PER_FILE, endPart * ROWS_PER_FILE).boxed().toList();
  }

  /** Crawling, it needs minutes for the rows, so the job is still running when it is stopped. */
  private record Collect(boolean crawl) implements MapFunction<Row, Boolean> {
    @Override
    public Boolean map(Row row) throws InterruptedException {
      if (crawl) {
        Thread.sleep(1);
      }
      return SEEN.add(row.getFieldAs("n"));
    }
  }
}
