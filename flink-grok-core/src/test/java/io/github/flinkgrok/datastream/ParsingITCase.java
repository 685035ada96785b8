package io.github.flinkgrok.datastream;

import static io.github.flinkgrok.datastream.Jobs.collect;
import static io.github.flinkgrok.datastream.Jobs.env;
import static io.github.flinkgrok.datastream.Jobs.print;
import static org.apache.flink.api.common.eventtime.TimestampAssigner.NO_TIMESTAMP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.GrokSpec;
import io.github.flinkgrok.config.GrokSpecBuilder;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.event.SpecException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Rows, objects and chained extractions. */
@Timeout(120)
class ParsingITCase {
  @RegisterExtension static final MiniClusterExtension CLUSTER = Jobs.cluster();

  private static final String PAIRS = "(?<_NAME_0>\\w+)=(?<_VALUE_0>\\S+)";
  private static final GrokSpec JSON = GrokSpec.builder().breaker(BreakerType.JSON).build();

  public record Peer(String ip, Integer port) {}

  @SuppressWarnings("ArrayRecordComponent") // Users have such records.
  public record Request(
      String pod,
      int status,
      LocalDate day,
      Peer peer,
      List<Long> sizes,
      int[] codes,
      Map<String, String> _fields) {}

  public static class Base {
    public String verb;
  }

  public static class Visit extends Base {
    private long millis;

    public long getMillis() {
      return millis;
    }

    public void setMillis(long millis) {
      this.millis = millis;
    }
  }

  public record Odd(Duration took) {}

  public record Chain(String name, Chain next) {}

  @Test
  void everyTypeOfColumnCrossesTheNetworkInANamedRow() throws Exception {
    String json =
        """
        {"s":"é","c":"x","y":"ab","b":"yes","i1":1,"i2":2,"i4":4,"i8":8,"f":0.5,"g":1.5,"d":"1.25",\
        "w":"3","day":"2025-03-05","t":"10:20:30.5","ts":"2025-03-05 10:20:30.123456789",\
        "at":"1969-12-31T23:59:59.9999Z","iv":"1m","ym":"1-2","a":[1,""],"r":{"n":{"x":7}},"more":"m"}""";
    Columns<Row> columns =
        Columns.of(
            """
            s STRING, c CHAR(2), y BYTES, b BOOLEAN, i1 TINYINT, i2 SMALLINT, i4 INT, i8 BIGINT, f FLOAT,
            g DOUBLE, d DECIMAL(5, 2), w DECIMAL(30, 1), `day` DATE, t TIME(3), ts TIMESTAMP(9),
            `at` TIMESTAMP_LTZ(6), iv INTERVAL DAY TO SECOND, ym INTERVAL YEAR TO MONTH, a ARRAY<INT>,
            r ROW<n ROW<x INT>, absent INT>, nothing DATE, _fields MAP<STRING, ARRAY<STRING>>""");

    Row row =
        collect(GrokStreams.parse(env().fromData(json), JSON, columns).rows().rebalance()).get(0);

    assertThat(row)
        .hasToString(
            "+I[é, x, [97, 98], true, 1, 2, 4, 8, 0.5, 1.5, 1.25, 3.0, 2025-03-05, 10:20:30.500,"
                + " 2025-03-05T10:20:30.123456789, 1969-12-31T23:59:59.999900Z, 60000, 14, [1, null],"
                + " +I[+I[7], null], null, {more=[m]}]");
    assertThat(row.<Row>getFieldAs("r").<Row>getFieldAs("n").getField("x")).isEqualTo(7);
  }

  @Test
  void aRecordIsFilledByNameAndKeepsTheInputsField() throws Exception {
    DataStream<Line> lines =
        env()
            .fromData(
                Line.of(
                    "a",
                    "{\"status\":200,\"day\":\"2025-03-05\",\"peer\":{\"ip\":\"::1\"},\"sizes\":[1,2],\"codes\":[3],\"x\":1}"),
                Line.of("b", "{\"day\":\"2025-03-05\"}"),
                Line.of("c", "{\"status\":200,\"codes\":[3,\"x\"]}"),
                Line.of("d", " "),
                Line.of("e", null));
    ParsedStream<Request> parsed =
        GrokStreams.parse(lines, Line::text, JSON, Columns.of(Request.class).keep("pod"));
    Seen<Reject> rejects = Seen.in(parsed.rejects());

    assertThat(collect(parsed.rows().rebalance()))
        .singleElement()
        .usingRecursiveComparison()
        .isEqualTo(
            new Request(
                "a",
                200,
                LocalDate.of(2025, 3, 5),
                new Peer("::1", null),
                List.of(1L, 2L),
                new int[] {3},
                Map.of("x", "1")));
    assertThat(rejects.values())
        .map(Reject::reason)
        .containsExactly(Reason.MISSING_REQUIRED, Reason.BAD_VALUE);
  }

  @Test
  void aKeptFieldFillsAColumnOfAnotherCaseBesideABreakersFields() throws Exception {
    DataStream<Line> lines = env().fromData(Line.of("a", "{\"n\":1}"));
    Columns<Row> columns = Columns.of("POD STRING, n INT").keep("pod");

    assertThat(collect(GrokStreams.parse(lines, Line::text, JSON, columns).rows()).get(0))
        .hasToString("+I[a, a, 1]");
  }

  @Test
  void aPojoIsFilledByTheFlatMapFromBytes() throws Exception {
    GrokSpec spec =
        GrokSpec.builder().regex("(\\S+) (\\d+)").option("grok.charset", "ISO-8859-1").build();
    DataStream<byte[]> bytes = env().fromData(List.of(new byte[] {(byte) 0xE9, ' ', '7'}));

    Visit visit =
        collect(
                bytes.flatMap(
                    GrokStreams.parseFunction(bytes.getType(), spec, Columns.of(Visit.class))))
            .get(0);

    assertThat(visit.verb).isEqualTo("é");
    assertThat(visit.getMillis()).isEqualTo(7);
  }

  private static List<String> chain(GrokSpecBuilder second, Columns<Row> columns, String... lines)
      throws Exception {
    GrokSpec first =
        GrokSpec.builder().pattern("%{WORD:user} %{INT:n:int}( %{GREEDYDATA:message})?").build();
    DataStream<Row> rows = GrokStreams.parse(env().fromData(lines), first).rows();
    return print(GrokStreams.parse(rows, second.source("message").build(), columns).rows());
  }

  private static GrokSpecBuilder again() {
    return GrokSpec.builder().pattern("by (%{WORD:user}|-) in %{INT:ms:int}");
  }

  @Test
  void aFieldThatIsSetAgainKeepsBothValuesOrWithOverwriteTheLast() throws Exception {
    String[] lines = {"ann 1 by bob in 7", "ann 2 by - in 8"};

    assertThat(chain(again(), Columns.derived(), lines))
        .containsExactly("+I[[ann, bob], 1, by bob in 7, 7]", "+I[[ann], 2, by - in 8, 8]");
    assertThat(chain(again().overwrite(true), Columns.derived(), lines))
        .containsExactly("+I[bob, 1, by bob in 7, 7]", "+I[ann, 2, by - in 8, 8]");
    assertThat(chain(again(), Columns.of("user STRING, ms INT").keep("user"), lines[0]))
        .containsExactly("+I[bob, 7]");
    assertThat(
            chain(
                GrokSpec.builder().pattern("in %{INT:n:int}"),
                Columns.derived().keep("n"),
                lines[0]))
        .containsExactly("+I[[1, 7]]");
  }

  @Test
  void aRowThatTheSecondExtractionRejectsStaysAsItWasBesideTheError() throws Exception {
    assertThat(chain(again(), Columns.derivedAnd("_error STRING"), "ann 1 oops", "ann 2 ", "ann 3"))
        .containsExactly(
            "+I[[ann], 1, oops, null, no-match: the expression does not match]",
            "+I[[ann], 2, , null, no-match: the expression does not match]",
            "+I[[ann], 3, null, null, no-match: the input has no field 'message' to read]");
  }

  @Test
  void namesFromTheEventOverwriteTheRowsStrings() throws Exception {
    String line = "ann 1 user=bob x=1";

    assertThat(chain(GrokSpec.builder().regex(PAIRS), Columns.derived(), line))
        .singleElement()
        .asString()
        .startsWith("+I[ann, 1, user=bob x=1, {")
        .contains("user=[bob]", "x=[1]");
    assertThat(chain(GrokSpec.builder().regex(PAIRS).overwrite(true), Columns.derived(), line))
        .containsExactly("+I[bob, 1, user=bob x=1, {x=1}]");
  }

  @Test
  void aSecondExtractionReadsAndExtendsTheFirstOnesFields() throws Exception {
    DataStream<Row> rows =
        GrokStreams.parse(env().fromData("{\"a\":\"0\",\"log\":\"a=1 b=2\"}"), JSON).rows();

    Row row =
        collect(
                GrokStreams.parse(rows, GrokSpec.builder().source("log").regex(PAIRS).build())
                    .rows())
            .get(0);

    assertThat(row.<Map<String, String[]>>getFieldAs("_fields"))
        .usingRecursiveComparison()
        .isEqualTo(
            Map.of(
                "a",
                new String[] {"0", "1"},
                "b",
                new String[] {"2"},
                "log",
                new String[] {"a=1 b=2"}));
  }

  @Test
  void aTimeWithoutAYearTakesThatOfTheRecord() throws Exception {
    DataStream<String> lines =
        env()
            .fromData("Mar  5 10:20:30 up")
            .assignTimestampsAndWatermarks(
                WatermarkStrategy.<String>noWatermarks()
                    .withTimestampAssigner(
                        (line, old) -> Instant.parse("2011-04-01T00:00:00Z").toEpochMilli()));

    assertThat(
            print(
                GrokStreams.parse(
                        lines, GrokSpec.builder().build(), Columns.of("_time TIMESTAMP_LTZ(3)"))
                    .rows()))
        .containsExactly("+I[2011-03-05T10:20:30Z]");
  }

  @Test
  void onlyALineThatMatchesHasATimeForTheWatermark() {
    GrokSpec spec =
        GrokSpec.builder()
            .breaker(BreakerType.STACK_TRACE)
            .pattern("^%{TIMESTAMP_ISO8601} %{LOGLEVEL}")
            .build();
    TimestampAssigner<String> times = GrokStreams.lineTimes(line -> line, spec);

    assertThat(times.extractTimestamp("2025-03-05T10:20:30Z INFO up", NO_TIMESTAMP))
        .isEqualTo(1741170030000L);
    assertThat(times.extractTimestamp("a.Exception: valid from 2099-01-01T00:00:00Z", NO_TIMESTAMP))
        .isZero();
  }

  @Test
  void theOperatorsChain() {
    StreamExecutionEnvironment env = env();
    DataStream<StreamEvent<Line>> events =
        GrokStreams.breakEvents(
            env.fromData(Line.of("a", "{}")).keyBy(Line::pod), Line::text, JSON);
    Seen.in(GrokStreams.parse(events, JSON).rows());

    assertThat(env.getStreamGraph().getJobGraph().getVerticesSortedTopologicallyFromSources())
        .map(JobVertex::getName)
        .last()
        .isEqualTo("Grok break -> Grok parse -> Process");
  }

  @Test
  void mistakesAreNamedBeforeTheJobRuns() {
    DataStream<Line> lines = env().fromData(Line.of("a", "b"));
    Map<String, Supplier<Columns<?>>> mistakes =
        Map.of(
            "the input's fields are [pod, text, time]", () -> Columns.derived().keep("host"),
            "Cannot read the columns", () -> Columns.of("n INT,, m"),
            "field 'took'", () -> Columns.of(Odd.class),
            "does not contain itself", () -> Columns.of(Chain.class),
            "must be a public record", () -> Columns.of(String.class),
            "has only the fields [ip, port]", () -> Columns.of(Peer.class).keep("pod"),
            "TIMESTAMP_LTZ", () -> Columns.of("n INT").eventTime("n"));

    mistakes.forEach(
        (message, columns) ->
            assertThatThrownBy(() -> GrokStreams.parse(lines, Line::text, JSON, columns.get()))
                .isInstanceOf(SpecException.class)
                .hasMessageContaining(message));
    assertThatThrownBy(() -> GrokStreams.parse(lines, JSON))
        .hasMessageContaining("Name one in 'grok.source'");
  }
}
