package io.github.flinkgrok.datastream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.GrokSpec;
import io.github.flinkgrok.event.Reject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.windowing.ProcessWindowFunction;
import org.apache.flink.streaming.api.windowing.windows.GlobalWindow;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.types.Row;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every later release must restore the savepoints in {@code src/test/resources/savepoints}, whose
 * README says how one is added.
 */
@Timeout(120)
class SavepointITCase {
  @RegisterExtension static final MiniClusterExtension CLUSTER = Jobs.cluster();

  private static final Path SAVEPOINTS = Path.of("src/test/resources/savepoints");
  private static final String NAME = "savepoint.name";

  private final Feed traceLines = new Feed();
  private final Feed csvLines = new Feed();
  private final Feed badLines = new Feed();
  private Seen<StreamEvent<Line>> traces;
  private Seen<StreamEvent<Line>> rows;
  private Seen<StreamEvent<Line>> windowed;
  private Seen<Reject> rejects;

  private JobClient start(String... options) throws Exception {
    StreamExecutionEnvironment env = Jobs.env(options);
    GrokSpec stackTraces =
        GrokSpec.builder()
            .breaker(BreakerType.STACK_TRACE)
            .breakerFlushTimeout(Duration.ofHours(1))
            .build();
    traces =
        Seen.in(
            GrokStreams.breakEvents(
                    traceLines.in(env, "trace lines").keyBy(Line::pod), Line::text, stackTraces)
                .uid("traces"));
    GrokSpec csv =
        GrokSpec.builder()
            .breaker(BreakerType.CSV)
            .breakerTimeField("id")
            .breakerFlushTimeout(Duration.ofMillis(100))
            .build();
    DataStream<StreamEvent<Line>> events =
        GrokStreams.breakEvents(csvLines.in(env, "csv lines").keyBy(Line::pod), Line::text, csv)
            .uid("csv");
    rows = Seen.in(events);
    windowed =
        Seen.in(
            events
                .keyBy(event -> event.record().pod())
                .countWindow(3)
                .process(new Unpack(), events.getType())
                .uid("window"));
    GrokSpec numbers =
        GrokSpec.builder()
            .pattern("%{INT:n}")
            .maxErrors(3)
            .maxErrorsInterval(Duration.ofDays(365_000))
            .build();
    ParsedStream<Row> parsed =
        GrokStreams.parse(badLines.in(env, "bad lines"), Line::text, numbers, Columns.derived());
    parsed.rows().uid("parse");
    rejects = Seen.in(parsed.rejects());
    return env.executeAsync();
  }

  @Test
  @EnabledIfSystemProperty(named = NAME, matches = ".+")
  void write(@TempDir Path folder) throws Exception {
    // State that is inlined in the metadata would carry its absolute path.
    JobClient job = start("execution.checkpointing.data-inline-threshold=0");
    traceLines.send(
        new Line("a", "done", 1),
        new Line("b", "failed", 2),
        new Line("b", "a.BException: é", 3),
        new Line("a", "open", 4));
    csvLines.send(
        Line.of("c", "id,note"), Line.of("c", "1,\"a\"\"b\""), Line.of("c", "2,\"never closed"));
    badLines.send(Line.of("", "one"), Line.of("", "two"));
    traces.await(1);
    rows.await(2);
    rejects.await(2);

    Path savepoint = Path.of(URI.create(Jobs.stop(job, folder)));
    FileUtils.copyDirectory(
        savepoint.toFile(), SAVEPOINTS.resolve(System.getProperty(NAME)).toFile());
  }

  static List<Path> savepoints() throws IOException {
    try (Stream<Path> files = Files.list(SAVEPOINTS)) {
      return files.filter(Files::isDirectory).toList();
    }
  }

  @ParameterizedTest
  @MethodSource("savepoints")
  void restores(Path savepoint) throws Exception {
    assertThat(Jobs.contents(savepoint)).doesNotContain("file:");
    JobClient job = start(Jobs.from(savepoint.toUri().toString()));

    traceLines.send(
        new Line("b", "\tat A.b(A.java:1)", 5),
        new Line("b", "INFO next", 6),
        new Line("a", "INFO next", 7));
    assertThat(traces.await(2))
        .containsExactly("failed\na.BException: é\n\tat A.b(A.java:1)", "open");
    assertThat(traces.values())
        .map(StreamEvent::record)
        .containsExactly(new Line("b", "failed", 2), new Line("a", "open", 4));
    assertThat(traces.items()).map(Seen.Item::timestamp).containsExactly(2L, 4L);

    csvLines.send(Line.of("c", "3,d"));
    windowed.await(3);
    assertThat(windowed.values())
        .map(StreamEvent::fields)
        .containsExactly(
            Map.of("id", List.of("1"), "note", List.of("a\"b")),
            Map.of(),
            Map.of("id", List.of("3"), "note", List.of("d")));
    assertThat(windowed.values().get(1).reject().error()).startsWith("malformed");

    badLines.send(Line.of("", "three"));
    rejects.await(1);
    badLines.send(Line.of("", "four"));
    assertThatThrownBy(() -> job.getJobExecutionResult().get())
        .hasStackTraceContaining("tolerates 3");
  }

  /** Its window puts events into a user's state. */
  private static final class Unpack
      extends ProcessWindowFunction<StreamEvent<Line>, StreamEvent<Line>, String, GlobalWindow> {
    @Override
    public void process(
        String pod,
        Context context,
        Iterable<StreamEvent<Line>> events,
        Collector<StreamEvent<Line>> out) {
      events.forEach(out::collect);
    }
  }
}
