package io.github.flinkgrok.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Restores the savepoints of released versions, each of which was taken in the middle of a file.
 */
@Timeout(180)
class SavepointsITCase extends SqlTestBase {
  private static final Path SAVEPOINTS = Path.of("src/test/resources/savepoints");
  private static final int ROWS_PER_FILE = 40_000;
  private static final String TRACES =
      "'grok.breaker' = 'indented', 'grok.pattern' = '^event\\s+%{INT:n}'";
  private static final String FILES = "'connector' = 'grok-files', ";

  /** The cluster runs in this JVM. */
  private static final List<Integer> SEEN = Collections.synchronizedList(new ArrayList<>());

  /** The files are written oldest first. */
  @SuppressWarnings("ImmutableEnumChecker") // The lists come from List.of.
  enum Scenario {
    FILESYSTEM("'connector' = 'filesystem', 'format' = 'grok', " + TRACES, 1, 1000, "a.log"),
    RANGES(FILES + "'source.split-size' = '300 kb', " + TRACES, 2, 1000, "a.log", "b.gz", "c.log"),
    COMPRESSED_CSV(FILES + "'grok.breaker' = 'csv'", 1, 1000, "a.csv.gz", "b.csv"),
    MONITORING(
        FILES + "'source.monitor-interval' = '50 ms', 'source.quiet-period' = '0 s', " + TRACES,
        1,
        2 * ROWS_PER_FILE + 1000,
        "app.4.gz",
        "app.3",
        "app.2",
        "app.1");

    final String options;
    final int parallelism;
    final int rowsBeforeSavepoint;
    final List<String> files;

    Scenario(String options, int parallelism, int rowsBeforeSavepoint, String... files) {
      this.options = options;
      this.parallelism = parallelism;
      this.rowsBeforeSavepoint = rowsBeforeSavepoint;
      this.files = List.of(files);
    }

    Path folder(String version) {
      return SAVEPOINTS.resolve(version).resolve(name());
    }
  }

  @BeforeEach
  void relocate() {
    SEEN.clear();
    RelocatedFileSystem.root = logs.toFile();
  }

  @ParameterizedTest
  @EnumSource
  void version1GivesTheRemainingRowsOnce(Scenario scenario) throws Exception {
    restore(scenario, "1");
  }

  @ParameterizedTest
  @EnumSource
  void version2GivesTheRemainingRowsOnce(Scenario scenario) throws Exception {
    restore(scenario, "2");
  }

  private void restore(Scenario scenario, String version) throws Exception {
    Path folder = scenario.folder(version);
    writeFiles(scenario);
    int files = scenario.files.size();
    if (scenario == Scenario.MONITORING) {
      Files.move(logs.resolve("logs/app.4.gz"), logs.resolve("logs/app.5.gz"));
      Files.move(logs.resolve("logs/app.3"), logs.resolve("logs/app.4"));
      Files.delete(logs.resolve("logs/app.2"));
      writeFile("app.3.gz", 2);
      writeFile("app.0", files++);
    }
    for (String range : Files.readAllLines(folder.resolve("rows.txt"))) {
      String[] ends = range.split("-", -1);
      IntStream.rangeClosed(Integer.parseInt(ends[0]), Integer.parseInt(ends[1]))
          .forEach(SEEN::add);
    }
    assertThat(SEEN.size()).isBetween(1, files * ROWS_PER_FILE - 1);

    String savepoint = folder.toAbsolutePath().toString();
    JobClient job = start(scenario, Map.of("execution.state-recovery.path", savepoint), false);
    if (scenario == Scenario.MONITORING) {
      awaitRows(job, files * ROWS_PER_FILE);
      writeFile("app.last", files++);
      awaitRows(job, files * ROWS_PER_FILE);
      job.cancel().get();
    } else {
      job.getJobExecutionResult().get();
    }
    assertThat(SEEN.stream().sorted().toList())
        .isEqualTo(IntStream.range(0, files * ROWS_PER_FILE).boxed().toList());
  }

  @ParameterizedTest
  @EnumSource
  @EnabledIfSystemProperty(named = "savepoint.version", matches = ".+")
  void write(Scenario scenario, @TempDir Path target) throws Exception {
    writeFiles(scenario);
    JobClient job = start(scenario, Map.of(), true);
    awaitRows(job, scenario.rowsBeforeSavepoint);
    String savepoint =
        job.stopWithSavepoint(false, target.toString(), SavepointFormatType.CANONICAL).get();

    Path folder = Files.createDirectories(scenario.folder(System.getProperty("savepoint.version")));
    Path written = Path.of(new org.apache.flink.core.fs.Path(savepoint).getPath());
    Files.copy(written.resolve("_metadata"), folder.resolve("_metadata"));
    TreeSet<Integer> rows = new TreeSet<>(SEEN);
    StringBuilder ranges = new StringBuilder();
    for (int row : rows) {
      ranges.append(rows.contains(row - 1) ? "" : row + "-");
      ranges.append(rows.contains(row + 1) ? "" : row + "\n");
    }
    Files.writeString(folder.resolve("rows.txt"), ranges);
  }

  private static JobClient start(Scenario scenario, Map<String, String> settings, boolean crawl)
      throws Exception {
    Map<String, String> all = new HashMap<>(settings);
    all.put("parallelism.default", String.valueOf(scenario.parallelism));
    all.put("restart-strategy.type", "disable");
    StreamExecutionEnvironment env =
        StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(all));
    StreamTableEnvironment streams = StreamTableEnvironment.create(env);
    streams.executeSql(
        "CREATE TABLE t (n INT) WITH ('path' = 'relocated:///logs', " + scenario.options + ")");
    int fastRows = crawl ? scenario.rowsBeforeSavepoint : Integer.MAX_VALUE;
    streams
        .toDataStream(streams.from("t"))
        .map(
            row -> {
              if (SEEN.size() >= fastRows) {
                Thread.sleep(1);
              }
              return SEEN.add(row.getFieldAs("n"));
            });
    return env.executeAsync();
  }

  private static void awaitRows(JobClient job, int count) throws Exception {
    while (SEEN.size() < count) {
      if (job.getJobStatus().get().isGloballyTerminalState()) {
        job.getJobExecutionResult().get();
      }
      Thread.sleep(20);
    }
  }

  private void writeFiles(Scenario scenario) throws IOException {
    for (int i = 0; i < scenario.files.size(); i++) {
      writeFile(scenario.files.get(i), i);
    }
  }

  /** The savepoints know these bytes, so they must never change. */
  private void writeFile(String name, int number) throws IOException {
    boolean csv = name.contains(".csv");
    String text =
        IntStream.range(number * ROWS_PER_FILE, (number + 1) * ROWS_PER_FILE)
            .mapToObj(n -> csv ? "some text," + n + "\n" : "event\n          " + n + "\n")
            .collect(Collectors.joining("", csv ? "note,n\n" : "", ""));
    Path file = logs.resolve("next");
    OutputStream stored = Files.newOutputStream(file);
    try (OutputStream out = name.endsWith(".gz") ? uncompressingGzip(stored) : stored) {
      out.write(text.getBytes(UTF_8));
    }
    Files.setLastModifiedTime(file, FileTime.fromMillis(1_700_000_000_000L + 1000L * number));
    Files.move(file, Files.createDirectories(logs.resolve("logs")).resolve(name));
  }

  /** At level 0 the bytes do not depend on the version of zlib. */
  private static OutputStream uncompressingGzip(OutputStream out) throws IOException {
    return new GZIPOutputStream(out) {
      {
        def.setLevel(0);
      }
    };
  }
}
