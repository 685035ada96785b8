package io.github.flinkgrok.datastream;

import static io.github.flinkgrok.datastream.Jobs.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.GrokSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.testutils.CommonTestUtils;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.KeyedProcessFunction;
import org.apache.flink.test.junit5.InjectMiniCluster;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/**
 * A rescale can give a split to one subtask and its lines in flight to another. Joining relies on
 * Flink to deliver all restored records before any new one.
 */
@Timeout(300)
class UnalignedRescaleITCase {
  @RegisterExtension static final MiniClusterExtension CLUSTER = Jobs.cluster();

  /** One for each split of the first run's source. */
  private static final int PODS = 4;

  private static final int EVENTS_PER_POD = 30_000;
  private static final long LINES_PER_POD = 2L * EVENTS_PER_POD;

  private static final Set<String> STARTED = ConcurrentHashMap.newKeySet();
  private static final Set<String> COMPLETE = ConcurrentHashMap.newKeySet();

  public record Numbered(String pod, int first, int second) {}

  @TempDir Path folder;

  @Test
  void linesInFlightStayAheadOfNewOnes(@InjectMiniCluster MiniCluster cluster) throws Exception {
    JobClient first = start(true, "parallelism.default=" + PODS);
    CommonTestUtils.waitForAllTaskRunning(cluster, first.getJobID(), false);
    await(() -> STARTED.size() == PODS);
    String checkpoint = cluster.triggerCheckpoint(first.getJobID()).get();
    first.cancel().get();
    assertThat(COMPLETE).isEmpty();

    start(false, "parallelism.default=3", Jobs.from(checkpoint)).getJobExecutionResult().get();
    assertThat(COMPLETE).hasSize(PODS);
  }

  private JobClient start(boolean slow, String... options) throws Exception {
    StreamExecutionEnvironment env = Jobs.env(options);
    env.configure(
        Configuration.fromMap(
            Map.of(
                "execution.checkpointing.interval", "1 h",
                "execution.checkpointing.unaligned.enabled", "true",
                "execution.checkpointing.externalized-checkpoint-retention",
                    "RETAIN_ON_CANCELLATION",
                "execution.checkpointing.dir", folder.toUri().toString(),
                "restart-strategy.type", "none")));
    GrokSpec spec =
        GrokSpec.builder()
            .breaker(BreakerType.INDENTED)
            .breakerFlushTimeout(Duration.ofHours(1))
            .pattern("^%{INT:first}\\n %{INT:second}$")
            .maxErrors(0)
            .build();
    DataStream<Line> lines =
        env.fromSequence(0, PODS * LINES_PER_POD - 1)
            .uid("numbers")
            .map(UnalignedRescaleITCase::line);
    DataStream<StreamEvent<Line>> events =
        GrokStreams.breakEvents(lines.keyBy(Line::pod), Line::text, spec).uid("break");
    DataStream<Numbered> rows =
        GrokStreams.parse(events, spec, Columns.of(Numbered.class).keep("pod")).rows().uid("parse");
    DataStreamUtils.reinterpretAsKeyedStream(rows, Numbered::pod)
        .process(new Check(slow))
        .uid("check");
    return env.executeAsync();
  }

  private static Line line(long index) {
    return Line.of(
        "pod-" + index / LINES_PER_POD, (index % 2 == 0 ? "" : " ") + index % LINES_PER_POD / 2);
  }

  private static final class Check extends KeyedProcessFunction<String, Numbered, String> {
    private final boolean slow;
    private transient ValueState<Integer> next;

    Check(boolean slow) {
      this.slow = slow;
    }

    @Override
    public void open(OpenContext context) {
      next = getRuntimeContext().getState(new ValueStateDescriptor<>("next", Types.INT));
    }

    @Override
    public void processElement(Numbered event, Context context, Collector<String> out)
        throws IOException, InterruptedException {
      int number = Objects.requireNonNullElse(next.value(), 0);
      assertThat(event).isEqualTo(new Numbered(event.pod(), number, number));
      next.update(number + 1);
      if (number == 100) {
        STARTED.add(event.pod());
      } else if (number + 1 == EVENTS_PER_POD) {
        COMPLETE.add(event.pod());
      }
      if (slow) {
        // Back pressure, which fills the buffers.
        Thread.sleep(10);
      }
    }
  }
}
