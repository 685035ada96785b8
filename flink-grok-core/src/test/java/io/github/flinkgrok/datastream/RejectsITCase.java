package io.github.flinkgrok.datastream;

import static io.github.flinkgrok.datastream.Jobs.env;
import static io.github.flinkgrok.datastream.Jobs.print;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkgrok.config.GrokSpec;
import io.github.flinkgrok.config.GrokSpecBuilder;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.runtime.testutils.InMemoryReporter;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The {@code max-errors} rules, and metrics. */
@Timeout(120)
class RejectsITCase {
  private static final InMemoryReporter METRICS = InMemoryReporter.createWithRetainedMetrics();

  @RegisterExtension
  static final MiniClusterExtension CLUSTER =
      Jobs.cluster(METRICS.addToConfiguration(new Configuration()));

  private static GrokSpecBuilder number() {
    return GrokSpec.builder().pattern("%{INT:n:int}");
  }

  private static DataStream<String> bad(int lines) {
    List<String> input = new ArrayList<>(Collections.nCopies(lines, "oops"));
    input.add("7");
    return env().fromData(input);
  }

  @Test
  void tenRejectsThatNobodyReceivesAreTolerated() throws Exception {
    assertThat(print(GrokStreams.parse(bad(10), number().build()).rows())).containsExactly("+I[7]");
    assertThatThrownBy(() -> print(GrokStreams.parse(bad(11), number().build()).rows()))
        .hasStackTraceContaining("tolerates 10");
    assertThatThrownBy(() -> print(bad(11).flatMap(GrokStreams.parseFunction(number().build()))))
        .hasStackTraceContaining("tolerates 10");
  }

  @Test
  void aSideOutputThatNothingReadsReceivesNothing() {
    ParsedStream<Row> parsed = GrokStreams.parse(bad(11), number().build());
    assertThat(parsed.rejects()).isNotNull();

    assertThatThrownBy(() -> print(parsed.rows())).hasStackTraceContaining("tolerates 10");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void receivedRejectsHaveNoLimitEvenIfTakenAfterTheRows(boolean acrossTheNetwork)
      throws Exception {
    ParsedStream<Row> parsed = GrokStreams.parse(bad(50), number().build());
    Seen<Row> rows = Seen.in(parsed.rows());

    assertThat(Jobs.collect(acrossTheNetwork ? parsed.rejects().rebalance() : parsed.rejects()))
        .hasSize(50)
        .allMatch(reject -> reject.text().equals("oops") && reject.reason() == Reason.NO_MATCH);
    assertThat(rows.texts()).containsExactly("+I[7]");
  }

  @Test
  void aColumnReceivesThemTooAndASetLimitStillHolds() throws Exception {
    Columns<Row> columns = Columns.derivedAnd("_unmatched_rows STRING");

    assertThat(
            print(
                bad(11)
                    .flatMap(GrokStreams.parseFunction(Types.STRING, number().build(), columns))))
        .hasSize(12)
        .endsWith("+I[null, oops]", "+I[7, null]");
    assertThatThrownBy(
            () -> print(GrokStreams.parse(bad(3), number().maxErrors(2).build()).rejects()))
        .hasStackTraceContaining("tolerates 2");
  }

  @Test
  void theCountsOfTwoSubtasksAddUpInOne(@TempDir Path folder) throws Exception {
    GrokSpec spec = number().maxErrors(5).maxErrorsInterval(Duration.ofHours(1)).build();
    Feed feed = new Feed();
    Function<StreamExecutionEnvironment, Seen<Reject>> job =
        env -> {
          ParsedStream<Row> parsed =
              GrokStreams.parse(feed.in(env), Line::text, spec, Columns.derived());
          parsed.rows().uid("parse");
          return Seen.in(parsed.rejects());
        };
    Line bad = Line.of("a", "oops");
    StreamExecutionEnvironment two = env("parallelism.default=2");
    Seen<Reject> rejects = job.apply(two);
    JobClient first = two.executeAsync();
    feed.send(bad, bad, bad, bad);
    rejects.await(4);

    StreamExecutionEnvironment one = env(Jobs.from(Jobs.stop(first, folder)));
    rejects = job.apply(one);
    feed.send(bad, bad);

    assertThatThrownBy(one::execute).hasStackTraceContaining("tolerates 5");
    assertThat(rejects.items()).hasSize(1);
  }

  @Test
  void metricsCountEventsRejectsHitsAndHandOvers() throws Exception {
    GrokSpec spec =
        GrokSpec.builder()
            .pattern("^n=%{NUMBER:n:int}")
            .pattern("^(?:\\w+\\s?)*!$")
            .maxEventBytes(60)
            .build();
    StreamExecutionEnvironment env = env();
    String costly = "a".repeat(50) + "?!";
    Seen.in(
        GrokStreams.parse(env.fromData("n=1", "n=2", "n=1.5", "hi!", costly, "x".repeat(61)), spec)
            .rejects());

    JobID job = env.execute().getJobID();

    Map<String, Object> values = new HashMap<>();
    METRICS
        .findMetrics(job, "grok\\.")
        .forEach(
            (name, metric) ->
                values.put(
                    name.replaceFirst(".*grok\\.", ""),
                    metric instanceof Counter counter
                        ? (Object) counter.getCount()
                        : ((Gauge<?>) metric).getValue()));
    assertThat(values)
        .containsAllEntriesOf(
            Map.of(
                "events", 7L,
                "pattern.1.hits", 3L,
                "pattern.2.hits", 1L,
                "reason.bad-value.rejects", 1L,
                "reason.no-match.rejects", 1L,
                "reason.too-long.rejects", 2L,
                "reason.malformed.rejects", 0L,
                "handOvers", 1L));
  }
}
