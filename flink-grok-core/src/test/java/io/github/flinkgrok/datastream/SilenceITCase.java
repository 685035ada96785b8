package io.github.flinkgrok.datastream;

import static io.github.flinkgrok.datastream.Jobs.env;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.breaker.Envelope;
import io.github.flinkgrok.config.GrokSpec;
import io.github.flinkgrok.config.GrokSpecBuilder;
import io.github.flinkgrok.event.Reason;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Breaking of endless input: the flush timeout, watermarks and what idle keys leave behind. */
@Timeout(60)
class SilenceITCase {
  @RegisterExtension static final MiniClusterExtension CLUSTER = Jobs.cluster();

  private static final Duration SHORT = Duration.ofMillis(300);
  private static final AtomicBoolean SINK_BLOCKED = new AtomicBoolean();

  @TempDir Path folder;
  private final Feed feed = new Feed();
  private JobClient job;

  @AfterEach
  void freeTheSlots() throws Exception {
    if (!job.getJobStatus().get().isTerminalState()) {
      job.cancel().get();
    }
  }

  private DataStream<StreamEvent<Line>> events(
      StreamExecutionEnvironment env, GrokSpecBuilder spec) {
    return GrokStreams.breakEvents(feed.in(env).keyBy(Line::pod), Line::text, spec.build())
        .uid("break");
  }

  private Seen<StreamEvent<Line>> start(GrokSpecBuilder spec, String... options) throws Exception {
    StreamExecutionEnvironment env = env(options);
    Seen<StreamEvent<Line>> seen = Seen.in(events(env, spec));
    job = env.executeAsync();
    return seen;
  }

  private static GrokSpecBuilder breaker(BreakerType type, Duration timeout) {
    return GrokSpec.builder().breaker(type).breakerFlushTimeout(timeout);
  }

  @ParameterizedTest
  @ValueSource(strings = {"hashmap", "rocksdb"})
  void silenceFlushesAndTheKeyThenLeavesNoState(String backend) throws Exception {
    Seen<StreamEvent<Line>> seen =
        start(
            breaker(BreakerType.INDENTED, Duration.ofSeconds(2)), "state.backend.type=" + backend);
    feed.send(
        Line.of("pod-7f9c", "first"), Line.of("pod-7f9c", "second"), Line.of("pod-7f9c", " more"));
    seen.await(1);
    Path busy = folder.resolve("busy");
    job.triggerSavepoint(busy.toUri().toString(), SavepointFormatType.CANONICAL).get();

    assertThat(seen.await(2)).containsExactly("first", "second\n more");
    Jobs.stop(job, folder.resolve("idle"));
    assertThat(Jobs.contents(busy)).contains("pod-7f9c");
    assertThat(Jobs.contents(folder.resolve("idle"))).doesNotContain("pod-7f9c");
  }

  @Test
  void aHeaderOutlivesSilenceAndARestore() throws Exception {
    Seen<StreamEvent<Line>> seen = start(breaker(BreakerType.CSV, SHORT));
    feed.send(Line.of("a", "id,note"), Line.of("a", "1,\"never closed"));
    seen.await(1);
    String savepoint = Jobs.stop(job, folder);
    assertThat(seen.values().get(0).reject().reason()).isEqualTo(Reason.MALFORMED);

    seen = start(breaker(BreakerType.CSV, SHORT), Jobs.from(savepoint));
    feed.send(Line.of("a", "2,b"));
    seen.await(1);

    assertThat(seen.values().get(0).fields())
        .isEqualTo(Map.of("id", List.of("2"), "note", List.of("b")));
  }

  @Test
  void anIdleKeyStaysWithinItsJsonDocumentUntilTheInputEnds() throws Exception {
    Seen<StreamEvent<Line>> seen =
        start(breaker(BreakerType.JSON_ARRAY, SHORT).breakerArrayField("r"));
    feed.send(Line.of("a", "{\"r\":[{\"n\":1},"));
    seen.await(1);
    Thread.sleep(3 * SHORT.toMillis());
    feed.send(Line.of("a", "{\"n\":2},"));
    seen.await(2);
    Thread.sleep(3 * SHORT.toMillis());
    job.stopWithSavepoint(true, folder.toUri().toString(), SavepointFormatType.CANONICAL).get();

    assertThat(seen.texts()).hasSize(3).startsWith("{\"n\":1}", "{\"n\":2}");
    assertThat(seen.values().get(2).reject().detail()).contains("cut off");
  }

  @Test
  void aContainersQuietStreamIsFlushedWhileItsOtherStreamTalks() throws Exception {
    Seen<StreamEvent<Line>> seen =
        start(breaker(BreakerType.INDENTED, Duration.ofSeconds(1)).envelope(Envelope.CRI));
    feed.send(Line.of("a", "t stderr F alone"), Line.of("a", "t stdout F busy"));
    while (seen.items().isEmpty()) {
      feed.send(Line.of("a", "t stdout F  more"));
      Thread.sleep(20);
    }

    assertThat(seen.texts()).containsExactly("alone");
  }

  @Test
  void aHeldEventIsNotLateAndThenLetsTheWatermarkGo() throws Exception {
    Seen<StreamEvent<Line>> seen = start(breaker(BreakerType.INDENTED, Duration.ofSeconds(1)));
    feed.send(
        new Line("a", "held", 100),
        new Line("b", "x", 200),
        new Line("b", "y", 300),
        new Line("b", "z", 400));
    seen.await(4);
    feed.send(new Line("b", "after", 500));
    seen.await(5);

    assertThat(seen.texts()).containsExactly("x", "y", "held", "z", "after");
    assertThat(seen.items())
        .map(Seen.Item::timestamp)
        .containsExactly(200L, 300L, 100L, 400L, 500L);
    assertThat(seen.items()).allMatch(item -> item.watermark() < item.timestamp());
    assertThat(seen.items().get(4).watermark()).isEqualTo(399);
  }

  @Test
  void anIdleInputIsOnlyPassedOnAfterWhatIsHeld() throws Exception {
    StreamExecutionEnvironment env = env();
    Feed other = new Feed();
    DataStream<String> ahead = other.in(env, "other").map(Line::text);
    Seen<String> seen =
        Seen.in(
            events(env, breaker(BreakerType.INDENTED, Duration.ofSeconds(1)))
                .map(StreamEvent::text)
                .union(ahead));
    job = env.executeAsync();
    other.send(new Line("", "ahead", 1000));
    feed.send(new Line("a", "held", 100), Feed.IDLE);
    seen.await(2);
    Jobs.await(
        () -> {
          other.send(new Line("", "ahead", 1000));
          return seen.items().stream().anyMatch(item -> item.watermark() == 999);
        });

    assertThat(seen.items())
        .filteredOn(item -> item.value().equals("held"))
        .singleElement()
        .matches(item -> item.watermark() < 100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"hashmap", "rocksdb"})
  void timeSpentDownFlushesNothingAndTheHoldIsRestored(String backend) throws Exception {
    GrokSpecBuilder spec = breaker(BreakerType.INDENTED, Duration.ofSeconds(3));
    Seen<StreamEvent<Line>> before = start(spec, "state.backend.type=" + backend);
    feed.send(
        new Line("quiet", "forgotten", 10), new Line("a", "whole", 20), new Line("a", "begun", 30));
    before.await(1);
    String savepoint = Jobs.stop(job, folder);
    assertThat(before.texts()).containsExactly("whole");
    Thread.sleep(3500);

    feed.send(new Line("a", " waiting", 900), new Line("a", "next", 1000));
    Seen<StreamEvent<Line>> after =
        start(spec, "state.backend.type=" + backend, Jobs.from(savepoint));

    assertThat(after.await(3)).containsExactly("begun\n waiting", "forgotten", "next");
    assertThat(after.items()).map(Seen.Item::timestamp).containsExactly(30L, 10L, 1000L);
    assertThat(after.items()).allMatch(item -> item.watermark() < item.timestamp());
  }

  @Test
  void backPressureIsNoSilence() throws Exception {
    StreamExecutionEnvironment env = env();
    SINK_BLOCKED.set(true);
    Seen<String> seen =
        Seen.in(
            events(env, breaker(BreakerType.INDENTED, Duration.ofSeconds(2)))
                .rebalance()
                .map(
                    event -> {
                      Jobs.await(() -> !SINK_BLOCKED.get());
                      return event.text();
                    })
                .filter(text -> !text.startsWith("x")));
    feed.send(Line.of("a", "begun"));
    for (int i = 0; i < 300; i++) {
      feed.send(Line.of("b", "x".repeat(5000)));
    }
    feed.send(Line.of("a", " waiting"), Line.of("a", "next"));
    job = env.executeAsync();
    Thread.sleep(4000);
    SINK_BLOCKED.set(false);

    assertThat(seen.await(1).get(0)).isEqualTo("begun\n waiting");
  }
}
