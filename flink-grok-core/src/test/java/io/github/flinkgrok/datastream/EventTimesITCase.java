package io.github.flinkgrok.datastream;

import static io.github.flinkgrok.datastream.Jobs.env;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.GrokSpec;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Times that depend on an event's key, its breaker or the events before it. */
@Timeout(120)
class EventTimesITCase {
  @RegisterExtension static final MiniClusterExtension CLUSTER = Jobs.cluster();

  private static final int PODS = 8;

  @Test
  void eachKeyGoesThroughTheRepeatedHourOnItsOwnAcrossARescale(@TempDir Path folder)
      throws Exception {
    GrokSpec spec =
        GrokSpec.fromOptions(Map.of("grok.timezone", "Europe/Berlin"), BreakerType.LINE);
    Feed feed = new Feed();
    Function<StreamExecutionEnvironment, Seen<Row>> job =
        env -> {
          DataStream<StreamEvent<Line>> events =
              GrokStreams.breakEvents(feed.in(env).keyBy(Line::pod), Line::text, spec).uid("join");
          Columns<Row> columns = Columns.of("_time TIMESTAMP_LTZ(3)").keep("pod");
          return Seen.in(GrokStreams.parse(events, spec, columns).rows().uid("parse"));
        };
    StreamExecutionEnvironment two = env("parallelism.default=2");
    Seen<Row> rows = job.apply(two);
    JobClient first = two.executeAsync();
    // The even pods pass the change of clocks, and the odd ones stay before it.
    send(feed, "02:59:00", "01:59:00");
    send(feed, "02:01:00", "02:01:00");
    rows.await(2 * PODS);

    StreamExecutionEnvironment three =
        env("parallelism.default=3", Jobs.from(Jobs.stop(first, folder)));
    rows = job.apply(three);
    JobClient second = three.executeAsync();
    send(feed, "02:05:00", "02:05:00");

    assertThat(rows.await(PODS))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, PODS)
                .mapToObj(pod -> "+I[%d, 2025-10-26T0%d:05:00Z]".formatted(pod, 1 - pod % 2))
                .toList());
    second.cancel().get();
  }

  private static void send(Feed feed, String even, String odd) {
    for (int pod = 0; pod < PODS; pod++) {
      feed.send(Line.of(String.valueOf(pod), "2025-10-26 " + (pod % 2 == 0 ? even : odd)));
    }
  }

  @Test
  void aRejectsRowHasTheTimestampOfTheLastGoodRow() throws Exception {
    StreamExecutionEnvironment env = env();
    Seen<Row> rows =
        Seen.in(
            GrokStreams.parse(
                    env.fromData("bad", "1700000000", "bad"),
                    GrokSpec.builder().build(),
                    Columns.of("_error STRING, _time TIMESTAMP_LTZ(3)").eventTime("_time"))
                .rows());
    env.execute();

    assertThat(rows.items())
        .extracting(Seen.Item::timestamp)
        .containsExactly(0L, 1_700_000_000_000L, 1_700_000_000_000L);
  }

  @Test
  void eventsOfSeveralBreakersKeepTheirOwnTimeFieldsInAUnion() throws Exception {
    StreamExecutionEnvironment env = env();
    DataStream<StreamEvent<Line>> both = timedBy("sent", env).union(timedBy("seen", env));
    DataStream<Row> rows =
        GrokStreams.parse(
                both.filter(event -> event.reject() == null).rebalance(),
                GrokSpec.builder().build(),
                Columns.of("_time TIMESTAMP_LTZ(3)"))
            .rows();

    assertThat(Jobs.print(rows))
        .containsExactlyInAnyOrder("+I[2025-01-01T00:00:00Z]", "+I[2026-01-01T00:00:00Z]");
  }

  private static DataStream<StreamEvent<Line>> timedBy(
      String field, StreamExecutionEnvironment env) {
    Line line =
        Line.of("a", "{\"sent\":\"2025-01-01T00:00:00Z\",\"seen\":\"2026-01-01T00:00:00Z\"}");
    return GrokStreams.breakEvents(
        env.fromData(line).keyBy(Line::pod),
        Line::text,
        GrokSpec.fromOptions(Map.of("grok.breaker.time-field", field), BreakerType.JSON));
  }
}
