package io.github.flinkgrok.datastream;

import static io.github.flinkgrok.datastream.Jobs.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.GrokSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A million events of three lines from 100 interleaved keys, through failures and a rescale. */
@Timeout(600)
class ExactlyOnceITCase {
  @RegisterExtension static final MiniClusterExtension CLUSTER = Jobs.cluster();

  private static final int PODS = 100;
  private static final int EVENTS_PER_POD = 10_000;
  private static final long LINES = 3L * PODS * EVENTS_PER_POD;

  /**
   * Past this line the source only trickles, so that the test's next step falls within the input.
   */
  private static final AtomicLong GATE = new AtomicLong();

  private static final AtomicLong READ = new AtomicLong();
  private static final AtomicBoolean FAIL = new AtomicBoolean();
  private static final AtomicInteger CHECKPOINTS = new AtomicInteger();
  private static final AtomicInteger RESTORES = new AtomicInteger();
  private static final Set<String> COMPLETE = ConcurrentHashMap.newKeySet();
  private static final Queue<String> WRONG = new ConcurrentLinkedQueue<>();

  public record Failure(String pod, int number, String trace) {}

  @TempDir Path folder;

  @Test
  void everyEventComesOutOnceAndWhole() throws Exception {
    JobClient job = start("parallelism.default=2", "state.backend.type=hashmap");
    failAt(LINES / 5);
    failAt(2 * LINES / 5);
    runTo(LINES / 2);
    String savepoint = Jobs.stop(job, folder);
    job = start("parallelism.default=3", "state.backend.type=rocksdb", Jobs.from(savepoint));
    failAt(4 * LINES / 5);
    assertThat(COMPLETE).isEmpty();
    GATE.set(LINES);
    job.getJobExecutionResult().get();

    assertThat(WRONG).isEmpty();
    assertThat(COMPLETE).hasSize(PODS);
    assertThat(RESTORES).hasValueGreaterThanOrEqualTo(4);
  }

  private static void runTo(long line) throws Exception {
    GATE.set(line);
    await(() -> READ.get() >= line);
  }

  /** Fails some way past a checkpoint, so that lines are read again. */
  private static void failAt(long line) throws Exception {
    runTo(line - 50_000);
    int checkpoints = CHECKPOINTS.get();
    await(() -> CHECKPOINTS.get() > checkpoints);
    int restores = RESTORES.get();
    runTo(line);
    FAIL.set(true);
    await(() -> !FAIL.get() && RESTORES.get() > restores);
  }

  private JobClient start(String... options) throws Exception {
    StreamExecutionEnvironment env = Jobs.env(options);
    env.configure(
        Configuration.fromMap(
            Map.of(
                "execution.checkpointing.interval", "500 ms",
                "execution.checkpointing.dir", folder.toUri().toString(),
                "restart-strategy.type", "fixed-delay",
                "restart-strategy.fixed-delay.attempts", "3",
                "restart-strategy.fixed-delay.delay", "10 ms")));
    GrokSpec spec =
        GrokSpec.builder()
            .breaker(BreakerType.STACK_TRACE)
            .pattern("^ERROR %{INT:number}\\n%{GREEDYDATA:trace}")
            .maxErrors(0)
            .build();
    DataStream<Line> lines =
        env.fromSequence(0, LINES - 1)
            .setParallelism(1)
            .uid("numbers")
            .map(ExactlyOnceITCase::line)
            .setParallelism(1);
    DataStream<StreamEvent<Line>> events =
        GrokStreams.breakEvents(lines.keyBy(Line::pod), Line::text, spec).uid("break");
    GrokStreams.parse(events, spec, Columns.of(Failure.class).keep("pod"))
        .rows()
        .uid("parse")
        .keyBy(Failure::pod)
        .process(new Check())
        .uid("check");
    return env.executeAsync();
  }

  private static Line line(long index) throws InterruptedException {
    if (index > GATE.get()) {
      Thread.sleep(1);
    }
    READ.set(index);
    String pod = "pod-" + index % PODS;
    int number = (int) (index / PODS / 3);
    int part = (int) (index / PODS % 3);
    return Line.of(pod, part == 0 ? "ERROR " + number : traceLine(pod, number, part));
  }

  private static String traceLine(String pod, int number, int part) {
    return part == 1 ? "java.io.IOException: " + pod : "\tat A.b(A.java:" + number + ")";
  }

  /** Its own state is checkpointed, so a lost or doubled event breaks a pod's sequence. */
  private static final class Check extends KeyedProcessFunction<String, Failure, String>
      implements CheckpointedFunction, CheckpointListener {
    private transient ValueState<Integer> next;

    @Override
    public void initializeState(FunctionInitializationContext context) {
      next = context.getKeyedStateStore().getState(new ValueStateDescriptor<>("next", Types.INT));
      if (context.isRestored() && getRuntimeContext().getTaskInfo().getIndexOfThisSubtask() == 0) {
        RESTORES.incrementAndGet();
      }
    }

    @Override
    public void processElement(Failure event, Context context, Collector<String> out)
        throws IOException {
      if (FAIL.get() && FAIL.getAndSet(false)) {
        throw new IOException("An injected failure");
      }
      int number = Objects.requireNonNullElse(next.value(), 0);
      String trace = traceLine(event.pod(), number, 1) + "\n" + traceLine(event.pod(), number, 2);
      if ((event.number() != number || !event.trace().equals(trace)) && WRONG.size() < 10) {
        WRONG.add(event + " in place of number " + number);
      }
      next.update(number + 1);
      if (number + 1 == EVENTS_PER_POD) {
        COMPLETE.add(event.pod());
      }
    }

    @Override
    public void snapshotState(FunctionSnapshotContext context) {}

    @Override
    public void notifyCheckpointComplete(long checkpoint) {
      CHECKPOINTS.incrementAndGet();
    }
  }
}
