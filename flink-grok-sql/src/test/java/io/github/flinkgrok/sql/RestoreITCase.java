package io.github.flinkgrok.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fails a job twice in mid-file, each time after a checkpoint. */
class RestoreITCase extends SqlTestBase {
  /** Far more than the reader reads ahead. */
  private static final int EVENTS = 60_000;

  private static final int FAILURES = 2;
  private static final int ROWS_BEFORE_A_FAILURE = 5_000;

  /** The first row of each attempt. The cluster runs in this JVM. */
  private static final List<Integer> FIRST_ROWS = new CopyOnWriteArrayList<>();

  @BeforeEach
  void forgetAttempts() {
    FIRST_ROWS.clear();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyRowComesOnceAndNoRejectIsCountedTwice(boolean compressed) throws Exception {
    writeLog(compressed, 4);

    assertThat(readWithFailures()).isEqualTo(IntStream.range(0, EVENTS).boxed().toList());
    assertResumedInMidFile();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void rejectsFromBeforeTheCheckpointStillCount(boolean compressed) throws Exception {
    writeLog(compressed, 5);

    assertThatThrownBy(this::readWithFailures).hasStackTraceContaining("Too many rejects");
    assertResumedInMidFile();
  }

  private static void assertResumedInMidFile() {
    assertThat(FIRST_ROWS).hasSize(FAILURES + 1).isSorted().doesNotHaveDuplicates();
  }

  /** Six rejects, events of two lines, and more rejects. */
  private void writeLog(boolean compressed, int rejectsAtTheEnd) throws IOException {
    StringBuilder text = new StringBuilder("bad\n".repeat(6));
    for (int i = 0; i < EVENTS; i++) {
      text.append("event\n  with a second line, and the number ").append(i).append('\n');
    }
    text.append("bad\n".repeat(rejectsAtTheEnd));
    OutputStream file = Files.newOutputStream(logs.resolve("a.log"));
    try (OutputStream out = compressed ? new GZIPOutputStream(file) : file) {
      out.write(text.toString().getBytes(UTF_8));
    }
  }

  private List<Integer> readWithFailures() throws Exception {
    Map<String, String> settings =
        Map.of(
            "parallelism.default", "1",
            "execution.checkpointing.interval", "20 ms",
            "restart-strategy.type", "fixed-delay",
            "restart-strategy.fixed-delay.attempts", String.valueOf(FAILURES),
            "restart-strategy.fixed-delay.delay", "0 s");
    StreamTableEnvironment streams =
        StreamTableEnvironment.create(
            StreamExecutionEnvironment.getExecutionEnvironment(Configuration.fromMap(settings)));
    tables = streams;
    createTable("n INT", "'grok.breaker' = 'indented', 'grok.pattern' = '^event.* %{INT:n}$'");
    return streams
        .toDataStream(streams.from("t"))
        .map(new FailAfterCheckpoint())
        .executeAndCollect(2 * EVENTS);
  }

  /** Passes some rows, crawls until a checkpoint holds them, passes a few more, and fails. */
  private static final class FailAfterCheckpoint
      implements MapFunction<Row, Integer>, CheckpointedFunction, CheckpointListener {
    private static final long serialVersionUID = 1L;

    private int seen;
    private long awaitedCheckpoint = Long.MAX_VALUE;
    private int failAt = -1;

    @Override
    public Integer map(Row row) throws InterruptedException {
      Integer number = row.getFieldAs("n");
      if (seen++ == 0) {
        FIRST_ROWS.add(number);
      }
      if (FIRST_ROWS.size() <= FAILURES && seen > ROWS_BEFORE_A_FAILURE) {
        if (seen == failAt) {
          throw new IllegalStateException("An injected failure");
        }
        Thread.sleep(1);
      }
      return number;
    }

    @Override
    public void snapshotState(FunctionSnapshotContext context) {
      if (seen > ROWS_BEFORE_A_FAILURE) {
        awaitedCheckpoint = Math.min(awaitedCheckpoint, context.getCheckpointId());
      }
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) {
      if (checkpoint >= awaitedCheckpoint && failAt < 0) {
        failAt = seen + 5;
      }
    }

    @Override
    public void initializeState(FunctionInitializationContext context) {}
  }
}
