package io.github.flinkgrok.datastream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.GrokSpec;
import io.github.flinkgrok.files.FileMetadata;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.runtime.testutils.InMemoryReporter;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.types.Row;
import org.apache.flink.util.Collector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class GrokFilesITCase {
  private static final InMemoryReporter METRICS = InMemoryReporter.createWithRetainedMetrics();

  @RegisterExtension
  static final MiniClusterExtension CLUSTER =
      Jobs.cluster(METRICS.addToConfiguration(new Configuration()));

  private static final Path ROOT = Path.of(System.getProperty("project.root"));
  private static final GrokSpec NUMBER = GrokSpec.builder().pattern("^%{INT:n:int}$").build();

  @TempDir Path folder;

  @Test
  void theSnippetOfThePageGivesNamedTypedRows() throws Exception {
    StreamExecutionEnvironment env = Jobs.env();
    Path logs = ROOT.resolve("examples/rotated");

    GrokSpec spec =
        GrokSpec.builder()
            .breaker(BreakerType.INDENTED)
            .pattern("^%{TIMESTAMP_ISO8601:ts:timestamp} %{LOGLEVEL:level}")
            .build();
    DataStream<Row> rows =
        GrokFiles.at(logs + "/*/app.log*")
            .layout("^%{HOSTNAME:host}/")
            .metadata("file", FileMetadata.NAME)
            .watermarks(WatermarkStrategy.forBoundedOutOfOrderness(Duration.ofSeconds(5)))
            .read(env, spec, Columns.derived().eventTime("ts"));

    assertThat(rows.getType())
        .isEqualTo(
            Types.ROW_NAMED(
                new String[] {"ts", "level", "host", "file"},
                Types.INSTANT,
                Types.STRING,
                Types.STRING,
                Types.STRING));
    assertThat(Jobs.collect(rows))
        .hasSize(50)
        .filteredOn(row -> row.getField("host").equals("web-1"))
        .filteredOn(row -> row.getField("file").equals("app.log.2.gz"))
        .hasSize(8);
    assertThat(
            Pattern.compile("(?s)```java\n(.*?)```")
                .matcher(Files.readString(ROOT.resolve("docs/files.md")))
                .results())
        .singleElement()
        .satisfies(
            snippet ->
                assertThat(
                        Path.of("src/test/java", getClass().getName().replace('.', '/') + ".java"))
                    .content()
                    .containsIgnoringWhitespaces(snippet.group(1)));
  }

  @Test
  void theWatermarkAdvancesWithinTheLastFileAndNoRowIsLate() throws Exception {
    write("a.log", 200, 400, 1000);
    write("b.log", 0, 1000, 2000);
    DataStream<Row> rows =
        GrokFiles.at(folder.toString())
            .watermarks(WatermarkStrategy.forMonotonousTimestamps())
            .read(
                Jobs.env(),
                GrokSpec.builder().build(),
                Columns.of("_raw STRING").eventTime("_time"));

    List<Long> leads =
        Jobs.collect(
            rows.process(
                new ProcessFunction<Row, Long>() {
                  @Override
                  public void processElement(Row row, Context context, Collector<Long> out)
                      throws InterruptedException {
                    Thread.sleep(2);
                    long watermark = context.timerService().currentWatermark();
                    out.collect(watermark < 0 ? Long.MAX_VALUE : context.timestamp() - watermark);
                  }
                }));

    assertThat(leads).hasSize(1200).allMatch(lead -> lead > 0);
    assertThat(leads.get(1199)).isLessThan(Long.MAX_VALUE);
  }

  private void write(String name, int fromSecond, int toSecond, long modified) throws IOException {
    List<String> lines =
        IntStream.range(fromSecond, toSecond)
            .mapToObj(second -> Instant.ofEpochSecond(1_700_000_000 + second).toString())
            .toList();
    Files.setLastModifiedTime(
        Files.write(folder.resolve(name), lines), FileTime.fromMillis(modified));
  }

  @Test
  void countsEventsRejectsAndBytes() throws Exception {
    Files.writeString(folder.resolve("a.log"), "1\noops\n2\n");
    StreamExecutionEnvironment env = Jobs.env();
    GrokFiles.at(folder.toString()).read(env, NUMBER).filter(row -> false);
    JobID job = env.execute().getJobID();

    assertThat(
            Stream.of(
                    "grok.events",
                    "grok.reason.no-match.rejects",
                    "grok.pattern.1.hits",
                    "grok.missingFiles")
                .map(name -> ((Counter) METRICS.findMetric(job, name).orElseThrow()).getCount()))
        .containsExactly(3L, 1L, 2L, 0L);
    assertThat(METRICS.findMetrics(job, "numBytesIn$").values())
        .anyMatch(bytes -> ((Counter) bytes).getCount() == 9);
  }

  @Test
  void reportsFollowedFilesAndRejects() throws Exception {
    Files.writeString(folder.resolve("a.log"), "1\noops\n");
    Files.writeString(folder.resolve("b.log"), "2\n");
    StreamExecutionEnvironment env = Jobs.env();
    GrokFiles.at(folder.toString())
        .monitor(Duration.ofMillis(50))
        .read(env, NUMBER)
        .filter(row -> false);
    JobClient job = env.executeAsync();

    while (gauge(job, "grok.followedFiles") < 2 || gauge(job, "pendingBytes") > 0) {
      Thread.sleep(20);
    }
    assertThat(gauge(job, "unassignedBytes")).isZero();
    assertThat(
            ((Counter) METRICS.findMetric(job.getJobID(), "numRecordsInErrors").orElseThrow())
                .getCount())
        .isOne();
    job.cancel().get();
  }

  private static long gauge(JobClient job, String name) {
    return METRICS
        .findMetric(job.getJobID(), name)
        .map(metric -> (Long) ((Gauge<?>) metric).getValue())
        .orElse(-1L);
  }

  @Test
  void aSpecNeedsItsPatternFilesNoMore(@TempDir Path elsewhere) throws Exception {
    Files.writeString(folder.resolve("shard-7.log"), "1\n");
    Path patterns = Files.writeString(elsewhere.resolve("mine"), "DIGIT \\d\n");
    GrokSpec spec =
        GrokSpec.builder().patternsPath(patterns.toString()).pattern("%{DIGIT:n}").build();
    Files.delete(patterns);

    assertThat(
            Jobs.collect(
                GrokFiles.at(folder.toString()).layout("%{DIGIT:shard}").read(Jobs.env(), spec)))
        .singleElement()
        .satisfies(
            row ->
                assertThat(List.of(row.getField("n"), row.getField("shard")))
                    .containsExactly("1", "7"));
  }

  @Test
  void aLayoutsTokensTypeItsColumns() throws Exception {
    Files.writeString(folder.resolve("shard-7.log"), "1\n");
    GrokSpec spec =
        GrokSpec.builder().option("grok.definitions.SHARD", "\\d+").pattern("%{INT:n}").build();

    assertThat(
            Jobs.collect(
                GrokFiles.at(folder.toString())
                    .layout("%{SHARD:shard:int}")
                    .read(Jobs.env(), spec)))
        .singleElement()
        .satisfies(row -> assertThat(row.getField("shard")).isEqualTo(7L));
  }

  @Test
  void refusesWhatItCannotDo() {
    assertThatThrownBy(
            () -> GrokFiles.at("logs").metadata("n", FileMetadata.SIZE).read(Jobs.env(), NUMBER))
        .hasMessageContaining("'n' has the name of a parsed one");
    WatermarkStrategy<Row> aligned =
        WatermarkStrategy.<Row>noWatermarks().withWatermarkAlignment("all", Duration.ofSeconds(1));
    assertThatThrownBy(() -> GrokFiles.at("logs").watermarks(aligned).read(Jobs.env(), NUMBER))
        .hasMessageContaining("alignment is not supported");
  }
}
