package io.github.flinkgrok.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkgrok.config.GrokSpec;
import io.github.flinkgrok.datastream.Columns;
import io.github.flinkgrok.datastream.GrokFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.table.api.TableResult;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;
import org.apache.flink.util.Collector;
import org.apache.flink.util.function.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class LiveFilesITCase extends SqlTestBase {
  private static final String POLLED = "'source.monitor-interval' = '50 ms', ";
  private static final String WINDOWS =
      "SELECT COUNT(*) FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end";

  /** The cluster runs in this JVM. */
  private static final AtomicBoolean FAILED = new AtomicBoolean();

  private static final BlockingQueue<Row> SEEN = new LinkedBlockingQueue<>();

  @AfterEach
  void calmDown() {
    RemoteFileSystem.FAILING_LISTINGS.set(0);
    RemoteFileSystem.opensFail = false;
    RemoteFileSystem.greatestListedSize = Long.MAX_VALUE;
  }

  private void create(String columns, String scheme, String options) {
    tables.executeSql(
        "CREATE TABLE t (%s) WITH ('connector' = 'grok-files', 'path' = '%s://%s', %s)"
            .formatted(columns, scheme, logs, options));
  }

  private Path append(String name, String text) throws IOException {
    return Files.writeString(
        logs.resolve(name), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  private static String time(int second) {
    return Instant.ofEpochSecond(1_700_000_000L + second).toString();
  }

  @Test
  void windowsCloseWithOneBusyFileAmongManyQuietOnes() throws Exception {
    for (int i = 0; i < 200; i++) {
      append("quiet-" + i + ".log", time(i % 10) + " " + i + "\n");
    }
    append("busy.log", time(0) + " busy\n");
    tables.getConfig().set("parallelism.default", "2");
    create(
        "ts TIMESTAMP_LTZ(3), WATERMARK FOR ts AS ts",
        "file",
        POLLED + "'source.quiet-period' = '1 s', 'grok.pattern' = '%{NOTSPACE:ts}'");
    ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
    AtomicInteger second = new AtomicInteger(1);

    try (CloseableIterator<Row> windows = tables.executeSql(WINDOWS).collect()) {
      var unused =
          writer.scheduleWithFixedDelay(
              ThrowingRunnable.unchecked(
                  () -> append("busy.log", time(second.getAndIncrement()) + " busy\n")),
              0,
              20,
              TimeUnit.MILLISECONDS);

      assertThat(List.of(windows.next(), windows.next(), windows.next()))
          .containsExactlyInAnyOrder(Row.of(210L), Row.of(10L), Row.of(10L));
    } finally {
      writer.shutdown();
      assertThat(writer.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    }
  }

  /**
   * The enumerator outlives the failure of a task, and with it the watermark that it had reached.
   */
  @Test
  void theRowsThatAreReadAgainAfterAFailureAreNotLate() throws Exception {
    append(
        "a.log",
        IntStream.range(0, 2000)
            .mapToObj(second -> time(second) + "\n")
            .collect(Collectors.joining()));
    FAILED.set(false);
    StreamExecutionEnvironment env =
        StreamExecutionEnvironment.getExecutionEnvironment(
            Configuration.fromMap(
                Map.of(
                    "execution.checkpointing.interval",
                    "1 h",
                    "parallelism.default",
                    "1",
                    "restart-strategy.type",
                    "fixed-delay",
                    "restart-strategy.fixed-delay.delay",
                    "0 s")));
    DataStream<Row> rows =
        GrokFiles.at(logs.toString())
            .watermarks(WatermarkStrategy.forMonotonousTimestamps())
            .read(env, GrokSpec.builder().build(), Columns.of("_raw STRING").eventTime("_time"));

    List<Boolean> late = rows.process(new FailOnceAtAWatermark()).executeAndCollect(5000);

    assertThat(FAILED).isTrue();
    assertThat(late).hasSize(2000).containsOnly(false);
  }

  private static final class FailOnceAtAWatermark extends ProcessFunction<Row, Boolean> {
    private static final long serialVersionUID = 1L;

    @Override
    public void processElement(Row row, Context context, Collector<Boolean> out)
        throws InterruptedException {
      long watermark = context.timerService().currentWatermark();
      // Every attempt emits, since Flink 2.3 may take a checkpoint right at the start.
      out.collect(context.timestamp() <= watermark);
      if (FAILED.get()) {
        return;
      }
      if (watermark > 0) {
        FAILED.set(true);
        throw new IllegalStateException("An injected failure");
      }
      Thread.sleep(20);
    }
  }

  @Test
  void thePendingEventOfASilentStreamIsNotLate() throws IOException {
    StringBuilder text = new StringBuilder(time(0) + " stderr F " + time(0) + " panic\n");
    for (int i = 0; i < 30_000; i++) {
      text.append(time(0) + " stdout F " + time(i / 1000) + " tick\n");
    }
    append("a.log", text.toString());
    create(
        "ts TIMESTAMP_LTZ(3), WATERMARK FOR ts AS ts",
        "file",
        "'grok.envelope' = 'cri', 'grok.breaker' = 'indented', 'grok.pattern' = '%{NOTSPACE:ts}'");

    assertThat(query(WINDOWS)).containsExactly(Row.of(10_001L), Row.of(10_000L), Row.of(10_000L));
  }

  @Test
  void aFileWhoseTimeAndListedSizeLagIsNotQuietWhileItGrows() throws Exception {
    Files.setLastModifiedTime(append("a.log", "one\ntwo and more\n"), FileTime.fromMillis(1234));
    RemoteFileSystem.greatestListedSize = "one\ntwo".length();
    create("_raw STRING", RemoteFileSystem.SCHEME, POLLED + "'source.quiet-period' = '200 ms'");

    try (CloseableIterator<Row> rows = tables.executeSql("SELECT * FROM t").collect()) {
      assertThat(rows.next()).isEqualTo(Row.of("one"));
      Thread.sleep(1000);
      RemoteFileSystem.FAILING_LISTINGS.set(2);
      RemoteFileSystem.greatestListedSize = Long.MAX_VALUE;
      assertThat(rows.next()).isEqualTo(Row.of("two and more"));
      append("a.log", "three\n");
      assertThat(rows.next()).isEqualTo(Row.of("three"));
    }
  }

  @Test
  void aGrowingFileThatCannotBeOpenedFailsTheJobAndIsNotForgotten() throws Exception {
    append("a.log", "one\n");
    create("_raw STRING", RemoteFileSystem.SCHEME, POLLED + "'source.quiet-period' = '500 ms'");
    TableResult result = tables.executeSql("SELECT * FROM t");

    try (CloseableIterator<Row> rows = result.collect()) {
      assertThat(rows.next()).isEqualTo(Row.of("one"));
      RemoteFileSystem.opensFail = true;
      Future<?> end = result.getJobClient().orElseThrow().getJobExecutionResult();
      while (!end.isDone()) {
        append("a.log", "more\n");
        Thread.sleep(10);
      }
      assertThatThrownBy(end::get).hasStackTraceContaining("No live nodes hold");
    }
  }

  @Test
  void aDamagedFileFailsAlthoughItsListedTimeIsNotItsOwn() throws IOException {
    Files.setLastModifiedTime(append("a.log.gz", "no gzip\n"), FileTime.fromMillis(1234));
    create("_raw STRING", RemoteFileSystem.SCHEME, POLLED + "'source.quiet-period' = '200 ms'");

    assertThat(failureOf("SELECT * FROM t")).contains("a.log.gz: its name says gzip");
  }

  @Test
  void aListingIsTriedFiveTimes() throws IOException {
    append("a.log", "one\n");
    create("_raw STRING", RemoteFileSystem.SCHEME, "'grok.breaker' = 'line'");

    RemoteFileSystem.FAILING_LISTINGS.set(4);
    assertThat(query("SELECT * FROM t")).containsExactly(Row.of("one"));
    RemoteFileSystem.FAILING_LISTINGS.set(5);
    assertThat(failureOf("SELECT * FROM t")).contains("503 Slow Down");
  }

  /**
   * Flink asks this of every source whose readers send events, which here they do for the
   * watermark.
   */
  @Test
  void speculativeExecutionTakesASourceWithWatermarks() throws Exception {
    append("a.log", time(0) + "\n" + time(1) + "\n");
    StreamExecutionEnvironment env =
        StreamExecutionEnvironment.getExecutionEnvironment(
            Configuration.fromMap(
                Map.of(
                    "execution.runtime-mode",
                    "batch",
                    "execution.batch.speculative.enabled",
                    "true",
                    "parallelism.default",
                    "2")));
    DataStream<Row> rows =
        GrokFiles.at(logs.toString())
            .watermarks(WatermarkStrategy.forMonotonousTimestamps())
            .read(env, GrokSpec.builder().build(), Columns.of("_raw STRING").eventTime("_time"));

    assertThat(rows.executeAndCollect(10)).hasSize(2);
  }

  /** Flink fails the stop if news of a poll is sent to a reader that has just ended. */
  @Test
  void aJobThatHasCaughtUpGoesOnAfterASavepointAndStopsWithOne(@TempDir Path savepoints)
      throws Exception {
    append("a.log", "one\n");
    StreamExecutionEnvironment env =
        StreamExecutionEnvironment.getExecutionEnvironment(
            Configuration.fromMap(
                Map.of("parallelism.default", "1", "restart-strategy.type", "disable")));
    GrokFiles.at(logs.toString())
        .monitor(Duration.ofMillis(500))
        .read(env, GrokSpec.builder().build(), Columns.of("_raw STRING"))
        .map(
            new EndsSlowly(
                Files.createFile(savepoints.resolve(RemoteFileSystem.SLOW_TO_CLOSE)).toString()));
    JobClient job = env.executeAsync();
    assertThat(SEEN.take()).isEqualTo(Row.of("one"));

    job.triggerSavepoint(savepoints.toString(), SavepointFormatType.CANONICAL).get();
    append("a.log", "two\n");
    assertThat(SEEN.take()).isEqualTo(Row.of("two"));

    job.stopWithSavepoint(false, savepoints.toString(), SavepointFormatType.CANONICAL).get();
    assertThat(job.getJobExecutionResult()).succeedsWithin(Duration.ofMinutes(1));
  }

  /**
   * Flink closes the stream that this leaves open after the task has ended, and only then says so.
   */
  private static final class EndsSlowly extends RichMapFunction<Row, Boolean> {
    private static final long serialVersionUID = 1L;
    private final String file;

    EndsSlowly(String file) {
      this.file = file;
    }

    @Override
    public Boolean map(Row row) {
      return SEEN.add(row);
    }

    @Override
    public void close() throws IOException {
      var path = new org.apache.flink.core.fs.Path(RemoteFileSystem.SCHEME + "://" + file);
      path.getFileSystem().open(path);
    }
  }

  @Test
  void aPathFieldHoldsTheWholePath() throws IOException {
    Path log = append("a.log", "one\n");
    create("origin STRING", "file", "'path-field' = 'origin'");

    assertThat(query("SELECT * FROM t")).containsExactly(Row.of(log.toString()));
  }
}
