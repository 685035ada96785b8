package io.github.flinkgrok.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One job copies numbered lines through both connectors to file sinks, and is interrupted. */
class RecoveryITCase {
  /** Crawling through these takes far longer than any deadline. */
  private static final int LINES_PER_FILE = 100_000;

  private static final List<String> CONNECTORS = List.of("filesystem", "grok-files");
  private static final String PATTERN = "'grok.pattern' = '^line %{INT:n}$'";

  @TempDir private static Path home;
  @AutoClose private static Cluster cluster;

  @TempDir private Path folder;
  private final Jobs jobs = cluster.jobs();

  @BeforeAll
  static void startCluster() throws IOException {
    cluster = new Cluster(home);
    cluster.install(Project.sqlJar(), "lib");
    cluster.install(Crawl.writeJar(home.resolve("crawl.jar")), "lib");
    cluster.startSession();
  }

  @BeforeEach
  void createLogFolder() throws IOException {
    Files.createDirectory(folder.resolve("logs"));
  }

  @Test
  void aKilledTaskManagerAndThenARescalingLoseAndDoubleNoRow() throws Exception {
    Files.writeString(folder.resolve("logs/a.log"), lines("line", 0, LINES_PER_FILE));
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(folder.resolve("logs/b.log.gz")))) {
      out.write(lines("line", LINES_PER_FILE, 2 * LINES_PER_FILE).getBytes(UTF_8));
    }
    String job = submit("SET 'parallelism.default' = '2';", PATTERN);
    awaitMoreRows();

    cluster.taskManager().close();
    cluster.startTaskManager();
    Wait.forThe("restore").until(() -> checkpoints(job, "restored") > 0);
    int before = checkpoints(job, "completed");
    Wait.forThe("checkpoint after it").until(() -> checkpoints(job, "completed") > before);
    awaitMoreRows();

    String savepoint = jobs.stop(job, folder.resolve("savepoints"));
    assertMidFile();
    release();
    String resumed = submit("SET 'parallelism.default' = '3';\n" + resumeFrom(savepoint), PATTERN);
    jobs.awaitState(resumed, "FINISHED");

    assertThat(jobs.get(resumed, "").findValuesAsText("parallelism")).contains("3");
    assertEveryRowOnce(2 * LINES_PER_FILE);
  }

  /** As docs/rejects.md tells it. */
  @Test
  void aJobThatMetTooManyRejectsResumesWithASecondExpression() throws Exception {
    Files.writeString(
        folder.resolve("logs/a.log"),
        lines("line", 0, LINES_PER_FILE) + lines("entry", LINES_PER_FILE, 2 * LINES_PER_FILE));
    String job = submit("", PATTERN);
    awaitMoreRows();
    assertMidFile();

    release();
    Wait.forThe("failure").until(() -> jobs.failures(job).contains("Too many rejects"));
    jobs.cancel(job);
    jobs.awaitState(job, "CANCELED");

    String checkpoint =
        jobs.get(job, "/checkpoints").at("/latest/completed/external_path").asText();
    String corrected = PATTERN + ", 'grok.pattern.2' = '^entry %{INT:n}$'";
    jobs.awaitState(submit(resumeFrom(checkpoint), corrected), "FINISHED");

    assertEveryRowOnce(2 * LINES_PER_FILE);
  }

  private String submit(String settings, String options) throws Exception {
    StringBuilder script =
        new StringBuilder(
            Project.block("docs/rejects.md", "sql", "RETAIN_ON_CANCELLATION")
                .replace("s3://bucket/", folder.toUri().toString())
                .replace("'1 min'", "'500 ms'"));
    script.append(settings).append("\nCREATE FUNCTION crawl AS '" + Crawl.class.getName() + "';\n");
    StringBuilder inserts = new StringBuilder();
    for (String connector : CONNECTORS) {
      String own =
          connector.equals("filesystem") ? "'format' = 'grok'" : "'source.split-size' = '512 kb'";
      script.append(
          """
          CREATE TABLE `%1$s` (n INT) WITH ('connector' = '%1$s', 'path' = '%2$s/logs', %3$s, %4$s);
          CREATE TABLE `%1$s-rows` (n INT) WITH (
            'connector' = 'filesystem', 'path' = '%2$s/%1$s', 'format' = 'csv',
            'sink.rolling-policy.rollover-interval' = '1 s', 'sink.rolling-policy.check-interval' = '1 s');
          """
              .formatted(connector, folder, own, options));
      inserts.append(
          "INSERT INTO `%1$s-rows` SELECT crawl(n, '%2$s/release') FROM `%1$s`;\n"
              .formatted(connector, folder));
    }
    script.append("EXECUTE STATEMENT SET BEGIN\n").append(inserts).append("END;\n");
    return Jobs.submitted(cluster.sql(script.toString())).get(0);
  }

  private static String resumeFrom(String path) throws IOException {
    return Project.block("docs/rejects.md", "sql", "state-recovery")
        .replaceFirst("s3://[^']*", path);
  }

  private static String lines(String word, int from, int to) {
    return IntStream.range(from, to).mapToObj(n -> word + " " + n + "\n").collect(joining());
  }

  private void release() throws IOException {
    Files.createFile(folder.resolve("release"));
  }

  private int checkpoints(String job, String kind) throws Exception {
    return jobs.get(job, "/checkpoints").at("/counts/" + kind).asInt();
  }

  private void awaitMoreRows() throws IOException {
    for (String connector : CONNECTORS) {
      int before = rows(connector).length;
      Wait.forThe("rows from " + connector).until(() -> rows(connector).length > before);
    }
  }

  private void assertMidFile() throws IOException {
    for (String connector : CONNECTORS) {
      assertThat(rows(connector).length).as(connector).isBetween(1, LINES_PER_FILE - 1);
    }
  }

  private void assertEveryRowOnce(int count) throws IOException {
    for (String connector : CONNECTORS) {
      int[] rows = rows(connector);
      assertThat(Arrays.mismatch(rows, IntStream.range(0, count).toArray()))
          .as("the first wrong one of the %d rows from %s", rows.length, connector)
          .isEqualTo(-1);
    }
  }

  private int[] rows(String connector) throws IOException {
    return FileSink.lines(folder.resolve(connector)).stream()
        .mapToInt(Integer::parseInt)
        .sorted()
        .toArray();
  }
}
