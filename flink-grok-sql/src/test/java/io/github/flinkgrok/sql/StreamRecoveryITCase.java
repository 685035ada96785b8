package io.github.flinkgrok.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.PlanReference;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.TableResult;
import org.apache.flink.table.functions.ScalarFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code grok-stream} across failures, rescaling and releases, on a real broker. */
class StreamRecoveryITCase extends StreamTestBase {
  private static final int EVENTS = Integer.getInteger("stream.events", 40_000);
  private static final int PODS = 1000;
  private static final int PARTITIONS = 4;
  private static final Path SAVEPOINTS = Path.of("src/test/resources/savepoints");
  private static final String SAVED_BROKER = "broker:9092";

  // The cluster runs in this JVM.
  private static final Queue<String> SEEN = new ConcurrentLinkedQueue<>();
  private static final AtomicInteger PASSED = new AtomicInteger();
  private static final AtomicInteger FAILURES = new AtomicInteger();

  /** Records each text. */
  public static final class See extends ScalarFunction {
    private static final long serialVersionUID = 1L;

    public Boolean eval(String text) {
      return SEEN.add(text);
    }
  }

  /** Passes each text on, and fails after each further fifth of the events, twice in a job. */
  public static final class Crash extends ScalarFunction {
    private static final long serialVersionUID = 1L;

    public String eval(String text) {
      if (PASSED.incrementAndGet() % (EVENTS / 5) == 0 && FAILURES.get() < 2) {
        FAILURES.incrementAndGet();
        throw new IllegalStateException("An injected failure.");
      }
      return text;
    }
  }

  @BeforeEach
  void forget() {
    SEEN.clear();
  }

  private static List<String> linesOf(int event) {
    List<String> lines = new ArrayList<>();
    lines.add(Instant.ofEpochSecond(1_772_704_800L + event / 100) + " event " + event);
    lines.add("java.io.IOException: " + event);
    for (int frame = 0; frame <= event % 3; frame++) {
      lines.add("\tat a.B.c(B.java:" + event + ")");
    }
    return lines;
  }

  /** Each round has one event of every pod, and sends all their first lines before any second. */
  private static void sendRounds(int from, int to, int fromLine, int toLine) throws Exception {
    for (int round = from; round < to; round++) {
      List<List<String>> events =
          IntStream.range(round * PODS, (round + 1) * PODS)
              .mapToObj(StreamRecoveryITCase::linesOf)
              .toList();
      for (int line = fromLine; line < toLine; line++) {
        for (int pod = 0; pod < PODS; pod++) {
          if (line < events.get(pod).size()) {
            broker.queue(
                "many",
                pod % PARTITIONS,
                null,
                null,
                line("pod-" + pod, events.get(pod).get(line)));
          }
        }
      }
    }
    broker.flush();
  }

  @Test
  @Timeout(1800)
  void eventsComeOutWholeAndOnceUnderFailuresAndARescale(@TempDir Path work) throws Exception {
    int rounds = EVENTS / PODS;
    broker.createTopic("many", PARTITIONS);
    sendRounds(0, rounds / 2, 0, 5);
    sendRounds(rounds / 2, rounds / 2 + 1, 0, 2);
    Path out = work.resolve("out");

    String plan = planOfCopy(out);

    // The savepoint finds every pod in the middle of an event.
    JobClient first = start(plan, work, 1, null);
    await(first, () -> committed(out).count() >= (long) (rounds / 2) * PODS);
    String savepoint = stop(first, work);
    assertThat(FAILURES.getAndSet(0)).isEqualTo(2);
    PASSED.set(0);
    sendRounds(rounds / 2, rounds / 2 + 1, 2, 5);
    sendRounds(rounds / 2 + 1, rounds, 0, 5);
    JobClient second = start(plan, work, 2, savepoint);
    await(second, () -> committed(out).count() >= EVENTS - PODS);
    second.stopWithSavepoint(true, work.toString(), SavepointFormatType.CANONICAL).get();

    assertThat(FAILURES.get()).isEqualTo(2);
    int[] times = new int[EVENTS];
    committed(out)
        .forEach(
            row -> {
              int event =
                  Integer.parseInt(row.substring(row.indexOf("event ") + 6, row.indexOf('~')));
              assertThat(row)
                  .isEqualTo("pod-" + event % PODS + " " + String.join("~", linesOf(event)));
              times[event]++;
            });
    assertThat(times).containsOnly(1);
  }

  private JobClient start(String plan, Path work, int parallelism, String savepoint) {
    restart(parallelism, savepoint);
    tables
        .getConfig()
        .set("execution.checkpointing.interval", "300 ms")
        .set("execution.checkpointing.dir", work.resolve("checkpoints").toUri().toString())
        .set("restart-strategy.type", "fixed-delay")
        .set("restart-strategy.fixed-delay.attempts", "4")
        .set("restart-strategy.fixed-delay.delay", "10 ms");
    tables.createTemporarySystemFunction("CRASH", Crash.class);
    return job(tables.executePlan(PlanReference.fromJsonString(plan)));
  }

  /** A compiled plan gives the operators ids that do not depend on how they are chained. */
  private String planOfCopy(Path out) {
    tables.createTemporarySystemFunction("CRASH", Crash.class);
    tables.executeSql(
        table(
            "many",
            "pod STRING, ts TIMESTAMP_LTZ(3), _raw STRING, WATERMARK FOR ts AS ts",
            BY_POD + LOG + ", 'grok.breaker.flush-timeout' = '1 h'"));
    tables.executeSql(
        """
        CREATE TABLE copied (text STRING) WITH ('connector' = 'filesystem', 'format' = 'raw', 'path' = '%s',
          'sink.rolling-policy.rollover-interval' = '100 ms', 'sink.rolling-policy.check-interval' = '100 ms')
        """
            .formatted(out));
    return tables
        .compilePlanSql(
            "INSERT INTO copied SELECT CRASH(pod || ' ' || REPLACE(_raw, CHR(10), '~')) FROM t")
        .asJsonString();
  }

  private static Stream<String> committed(Path out) throws IOException {
    List<String> lines = new ArrayList<>();
    if (Files.isDirectory(out)) {
      try (DirectoryStream<Path> parts = Files.newDirectoryStream(out, "part-*")) {
        for (Path part : parts) {
          lines.addAll(Files.readAllLines(part));
        }
      }
    }
    return lines.stream();
  }

  @ParameterizedTest
  @ValueSource(strings = {"line", "stack-trace"})
  void theCountOfRejectsSurvivesARestore(String breaker, @TempDir Path work) throws Exception {
    String topic = "count-" + breaker;
    broker.createTopic(topic, 1);
    String table =
        table(
            topic,
            "message STRING",
            BY_POD.replace("stack-trace", breaker)
                + LOG
                + ", 'grok.max-errors' = '2', 'grok.max-errors.interval' = '1 h'");
    String good = line("a", "2026-03-05T10:00:00Z fine");
    send(topic, 0, line("a", "bad"), line("a", "worse"), good, good);
    JobClient first =
        job(prepare(table, 1, null).executeSql("INSERT INTO nowhere SELECT SEE(message) FROM t"));
    await(first, () -> !SEEN.isEmpty());
    String savepoint = stop(first, work);
    send(topic, 0, line("a", "worst"), good);

    TableResult second =
        prepare(table, 1, savepoint).executeSql("INSERT INTO nowhere SELECT SEE(message) FROM t");

    assertThatThrownBy(second::await)
        .hasStackTraceContaining("tolerates 2")
        .hasStackTraceContaining("offset 4");
  }

  /** The kept savepoint knows these messages, so they must never change. */
  private static void sendSavedMessages(String topic) throws Exception {
    broker.createTopic(topic, 2);
    send(
        topic,
        0,
        line("a", "2025-10-26T01:50:00 early"),
        line("a", "2025-10-26T02:20:00 first pass"),
        line("a", "2025-10-26T02:45:00 first pass again"),
        line("a", "java.io.IOException: full"),
        line("b", "2025-10-26T01:55:00 pending"),
        line("a", "\tat A.one(A.java:1)"),
        line("c", "2025-10-26T01:56:00 marker"),
        line("c", "2025-10-26T01:57:00 last good line"));
  }

  @Test
  void theKeptPlanAndSavepointGoOnAtAnotherParallelism() throws Exception {
    Path folder = SAVEPOINTS.resolve("2/STREAM");
    sendSavedMessages("kept");
    send(
        "kept",
        0,
        line("d", "garbage"),
        line("a", "\tat A.two(A.java:2)"),
        line("a", "2025-10-26T02:50:00 still the first pass"),
        line("b", "\tat B.one(B.java:1)"));
    for (String pod : List.of("a", "b", "c", "d")) {
      send("kept", 0, line(pod, "2025-10-26T04:00:00 ends the one before"));
    }
    String plan =
        Files.readString(folder.resolve("plan.json")).replace(SAVED_BROKER, broker.address);
    restart(2, folder.toAbsolutePath().toString());
    tables.createTemporarySystemFunction("SEE", See.class);

    JobClient job = job(tables.executePlan(PlanReference.fromJsonString(plan)));
    await(job, () -> SEEN.size() >= 5);
    job.cancel().get();

    assertThat(SEEN)
        .containsExactlyInAnyOrder(
            "2 2025-10-26 00:45:00.000 first pass again\njava.io.IOException: full\n\tat A.one(A.java:1)\n\tat A.two(A.java:2)",
            "4 2025-10-25 23:55:00.000 pending\n\tat B.one(B.java:1)",
            "7 2025-10-25 23:57:00.000 last good line",
            "8 2025-10-25 23:57:00.000 garbage",
            "10 2025-10-26 00:50:00.000 still the first pass");
  }

  @Test
  @EnabledIfSystemProperty(named = "savepoint.version", matches = ".+")
  void write(@TempDir Path work) throws Exception {
    sendSavedMessages("kept");
    String table =
        table(
            "kept",
            "ts TIMESTAMP_LTZ(3), message STRING, _unmatched_rows STRING, `offset` BIGINT METADATA, WATERMARK FOR ts AS ts",
            BY_POD
                + LOG
                + ", 'grok.timezone' = 'Europe/Berlin', 'grok.breaker.flush-timeout' = '1 h'");
    String plan =
        prepare(table, 1, null)
            .compilePlanSql(
                """
                INSERT INTO nowhere SELECT SEE(CONCAT_WS(' ',
                  CAST(`offset` AS STRING), CAST(ts AS STRING), message, _unmatched_rows)) FROM t
                """)
            .asJsonString();
    JobClient job = job(tables.executePlan(PlanReference.fromJsonString(plan)));
    await(job, () -> SEEN.size() >= 3);
    Path written = Path.of(new org.apache.flink.core.fs.Path(stop(job, work)).getPath());

    Path folder =
        Files.createDirectories(
            SAVEPOINTS.resolve(System.getProperty("savepoint.version")).resolve("STREAM"));
    Files.copy(written.resolve("_metadata"), folder.resolve("_metadata"));
    Files.writeString(folder.resolve("plan.json"), plan.replace(broker.address, SAVED_BROKER));
  }

  private TableEnvironment prepare(String table, int parallelism, String savepoint) {
    restart(parallelism, savepoint);
    tables.createTemporarySystemFunction("SEE", See.class);
    tables.executeSql(table);
    tables.executeSql("CREATE TABLE nowhere (seen BOOLEAN) WITH ('connector' = 'blackhole')");
    return tables;
  }

  private void restart(int parallelism, String savepoint) {
    tables = environment(EnvironmentSettings.inStreamingMode());
    tables
        .getConfig()
        .set("parallelism.default", String.valueOf(parallelism))
        .set("restart-strategy.type", "disable");
    if (savepoint != null) {
      tables.getConfig().set("execution.state-recovery.path", savepoint);
    }
  }

  private static JobClient job(TableResult result) {
    return result.getJobClient().orElseThrow();
  }

  private static String stop(JobClient job, Path folder) throws Exception {
    return job.stopWithSavepoint(false, folder.toString(), SavepointFormatType.CANONICAL).get();
  }

  private static void await(JobClient job, Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      if (job.getJobStatus().get().isGloballyTerminalState()) {
        job.getJobExecutionResult().get();
      }
      Thread.sleep(100 + EVENTS / 500);
    }
  }
}
