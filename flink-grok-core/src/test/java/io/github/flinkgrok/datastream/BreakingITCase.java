package io.github.flinkgrok.datastream;

import static io.github.flinkgrok.datastream.Jobs.collect;
import static io.github.flinkgrok.datastream.Jobs.env;
import static io.github.flinkgrok.datastream.Jobs.print;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.GrokSpec;
import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.core.memory.DataOutputSerializer;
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

/** Breaking of bounded input. */
@Timeout(120)
class BreakingITCase {
  @RegisterExtension static final MiniClusterExtension CLUSTER = Jobs.cluster();

  private static final GrokSpec INDENTED = GrokSpec.builder().breaker(BreakerType.INDENTED).build();

  private static DataStream<StreamEvent<Line>> events(GrokSpec spec, String... lines) {
    List<Line> input = Arrays.stream(lines).map(text -> Line.of("a", text)).toList();
    return GrokStreams.breakEvents(env().fromData(input).keyBy(Line::pod), Line::text, spec);
  }

  @Test
  void aLookAheadJoinsIndentedLinesAndEachEventHasItsTime() throws Exception {
    String event =
        """
        2020-05-19 16:32:12 moen3628 ipsum[5213]: Use the mobile TCP feed, then you can program the auxiliary card!
           Try to connect the FTP sensor, maybe it will connect the digital bus!
           Try to navigate the AGP panel, maybe it will quantify the mobile alarm!""";
    GrokSpec spec =
        GrokSpec.builder()
            .breakerRegex("[\\n\\r]+(?=\\d+-\\d+-\\d+\\s\\d+:\\d+:\\d+)")
            .maxEventBytes(51200)
            .timezone(ZoneId.of("America/New_York"))
            .build();
    DataStream<StreamEvent<Line>> events =
        events(spec, (event + "\n" + event).lines().toArray(String[]::new));

    Seen<Row> rows =
        Seen.in(
            GrokStreams.parse(events, spec, Columns.of("_raw STRING").eventTime("_time")).rows());
    events.getExecutionEnvironment().execute();

    Row expected = Row.of(event, Instant.ofEpochSecond(1589920332));
    assertThat(rows.texts()).containsExactly(expected.toString(), expected.toString());
    assertThat(rows.items()).allMatch(item -> item.timestamp() == 1589920332000L);
  }

  @Test
  void anEventKeepsTheFieldsOfItsFirstEnvelopeAcrossTheNetwork() throws Exception {
    GrokSpec spec =
        GrokSpec.fromOptions(
            Map.of(
                "grok.breaker", "indented", "grok.envelope", "json", "grok.envelope.text", "log"),
            BreakerType.LINE);

    List<StreamEvent<Line>> events =
        Jobs.collect(
            events(
                spec,
                "{\"n\": 1,\n\"k\": {\"pod\": \"a\"}, \"log\": \"boom\"}",
                "{\"n\": 2, \"log\": \" at A\"}"));

    assertThat(events).map(StreamEvent::text).containsExactly("boom\n at A");
    assertThat(events.get(0).fields())
        .containsEntry("n", List.of("1"))
        .containsEntry("k.pod", List.of("a"));
  }

  /** More keys than a subtask keeps breakers for, and timestamps that a sort would scramble. */
  @ParameterizedTest
  @ValueSource(strings = {"STREAMING", "BATCH"})
  void interleavedKeysNeverMixAndKeepTheirOrder(String mode) throws Exception {
    Random random = new Random(1);
    List<Line> lines = new ArrayList<>();
    Map<String, StringBuilder> texts = new HashMap<>();
    for (int round = 0; round < 8; round++) {
      for (int pod = 0; pod < 2500; pod++) {
        String text = (round % 4 == 0 ? "" : " ") + round + "é".repeat(pod % 500 == 499 ? 3000 : 1);
        lines.add(
            new Line(
                "p" + pod,
                text + (pod % 2 == 0 ? "\r\n" : ""),
                round % 4 == 0 ? round + 7 : random.nextInt(5)));
        texts
            .computeIfAbsent("p" + pod + " at " + (round / 4 * 4 + 7), key -> new StringBuilder())
            .append(text)
            .append('\n');
      }
    }
    StreamExecutionEnvironment env =
        env("execution.runtime-mode=" + mode, "pipeline.object-reuse=true");
    DataStream<Line> input =
        env.fromData(lines)
            .assignTimestampsAndWatermarks(
                WatermarkStrategy.<Line>noWatermarks()
                    .withTimestampAssigner((line, old) -> line.time()));

    Seen<StreamEvent<Line>> seen =
        Seen.in(
            GrokStreams.breakEvents(input.keyBy(Line::pod), Line::text, INDENTED)
                .setParallelism(2));
    env.execute();

    assertThat(
            seen.items().stream()
                .collect(
                    Collectors.toMap(
                        item -> item.value().record().pod() + " at " + item.timestamp(),
                        item -> item.value().text() + "\n")))
        .isEqualTo(
            texts.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, each -> each.getValue().toString())));
  }

  @Test
  void chunksMayEndAnywhereAndAnEventKeepsTheChunkThatItBeginsIn() throws Exception {
    byte[] bytes = "\uFEFFZoë\r\n €1\r\n\r\nnext\r\n 😀".getBytes(UTF_8);
    List<Tuple3<Integer, Integer, byte[]>> chunks = new ArrayList<>();
    for (int at = 0; at < bytes.length; at++) {
      for (int size = 1; size <= 7; size++) {
        if (at % size == 0) {
          chunks.add(
              Tuple3.of(
                  size, at, Arrays.copyOfRange(bytes, at, Math.min(bytes.length, at + size))));
        }
      }
    }

    List<StreamEvent<Tuple3<Integer, Integer, byte[]>>> events =
        collect(
            GrokStreams.breakChunks(
                env().fromData(chunks).keyBy(chunk -> chunk.f0), chunk -> chunk.f2, INDENTED));

    assertThat(events.stream().collect(Collectors.groupingBy(event -> event.record().f0)))
        .hasSize(7)
        .allSatisfy(
            (size, own) -> {
              assertThat(own).map(StreamEvent::text).containsExactly("Zoë\n €1", "next\n 😀");
              assertThat(own)
                  .map(event -> event.record().f1)
                  .containsExactly(3 / size * size, 18 / size * size);
              assertThat(own.get(1).place()).isEqualTo(new Place(size.toString(), 4, 18));
            });
  }

  @Test
  void theBreakersFieldsTimeAndRejectsReachAParseWithAnotherSpecAcrossTheNetwork()
      throws Exception {
    DataStream<StreamEvent<Line>> events =
        events(
            GrokSpec.builder().breaker(BreakerType.JSON).breakerTimeField("at").build(),
            "{\"seen\":\"2001-01-01T00:00:00Z\",\"at\":1741170030,\"log\":\"took\\t7\",\"u\":{\"id\":1},\"t\":[1,2]}",
            "{oops");
    ParsedStream<Row> parsed =
        GrokStreams.parse(
            events.filter(event -> true).rebalance(),
            GrokSpec.builder().source("log").pattern("took\\s%{INT:ms}").build(),
            Columns.of("ms INT, u STRING, t ARRAY<INT>, _time TIMESTAMP_LTZ(3), _breaker STRING")
                .keep("pod"));
    Seen<Reject> rejects = Seen.in(parsed.rejects());

    assertThat(print(parsed.rows()))
        .containsExactly("+I[a, 7, {\"id\":1}, [1, 2], 2025-03-05T10:20:30Z, json]");
    assertThat(rejects.values())
        .singleElement()
        .satisfies(
            reject -> {
              assertThat(reject.text()).isEqualTo("{oops");
              assertThat(reject.reason()).isEqualTo(Reason.MALFORMED);
              assertThat(reject.place().toString()).startsWith("a, line 2");
            });
  }

  @Test
  void aRuleIsChosenByKeyAndItsFieldsAndZoneReachParse(@TempDir Path folder) throws Exception {
    Path rules =
        Files.writeString(
            folder.resolve("breakers.yml"),
            """
            set:
              rules:
                - name: mine
                  condition: source == 'a'
                  type: timestamp
                  timestampTimezone: Asia/Tokyo
                  fields: [{name: team, value: "'blue'"}]
            """);
    GrokSpec spec = GrokSpec.builder().breakerRulesPath(rules.toString()).build();
    DataStream<StreamEvent<Line>> events = events(spec, "2025-03-05 10:00:00 up", "more");
    Columns<Row> columns = Columns.of("team STRING, _breaker STRING, _time TIMESTAMP_LTZ(3)");

    assertThat(print(GrokStreams.parse(events.rebalance().map(new Same()), spec, columns).rows()))
        .containsExactly("+I[blue, set:mine, 2025-03-05T01:00:00Z]");
  }

  @Test
  void aRowsHeaderCrossesTheNetworkWithIt() throws Exception {
    GrokSpec spec = GrokSpec.builder().breaker(BreakerType.HEADER).build();
    DataStream<StreamEvent<Line>> events =
        events(spec, "#Fields: id x", "- 1", "#Fields: x y", "1 2").rebalance();

    assertThat(print(GrokStreams.parse(events, spec, Columns.of("id INT, _error STRING")).rows()))
        .containsExactly(
            "+I[null, null]", "+I[null, no-match: the header 'x, y' has none of the columns 'id']");
  }

  @Test
  void anArraysNameIsSerializedOnceForAllItsElements() throws Exception {
    String name = "n".repeat(1000);
    String json = "{\"%s\":[%s1]}".formatted(name, "1,".repeat(999));
    DataStream<StreamEvent<Line>> events =
        events(GrokSpec.builder().breaker(BreakerType.JSON).build(), json);
    StreamEvent<Line> event = collect(events).get(0);
    DataOutputSerializer bytes = new DataOutputSerializer(0x100);

    events.getType().createSerializer(new SerializerConfigImpl()).serialize(event, bytes);

    assertThat(event.fields()).isEqualTo(Map.of(name, Collections.nCopies(1000, "1")));
    assertThat(bytes.length()).isLessThan(10 * json.length());
  }

  @Test
  void optionsOfTheEventsTimeNeedNoColumnWhereLineTimesMayUseThem() throws Exception {
    GrokSpec spec = GrokSpec.builder().breaker(BreakerType.LINE).timeAnchor("at").build();

    assertThat(print(GrokStreams.parse(events(spec, "a"), spec).rows())).containsExactly("+I[a]");
    assertThatThrownBy(() -> GrokStreams.parse(env().fromData("a"), spec))
        .hasMessageContaining("'grok.time.anchor' has no effect");
  }

  @Test
  void rejectsTravelWithTheEvents() throws Exception {
    GrokSpec spec = GrokSpec.builder().breaker(BreakerType.CSV).maxEventBytes(8).build();

    List<StreamEvent<Line>> events = collect(events(spec, "a,b", "1,2", "1,234567890", "3"));

    assertThat(events).map(StreamEvent::text).containsExactly("1,2", "1,234567", "890", "3");
    assertThat(events.get(0).fields()).isEqualTo(Map.of("a", List.of("1"), "b", List.of("2")));
    assertThat(events.subList(1, 4))
        .map(event -> event.reject().reason())
        .containsExactly(Reason.TOO_LONG, Reason.TOO_LONG, Reason.MALFORMED);
  }

  @Test
  void theFlatMapBreaksEachRecordAlone() throws Exception {
    DataStream<String> texts = env().fromData("a\n b\nc", " d");

    assertThat(
            print(texts.flatMap(GrokStreams.breakFunction(Types.STRING, text -> text, INDENTED))))
        .containsExactly("a\n b", "c", " d");
  }

  @Test
  void optionsThatWouldBeIgnoredAreRefused() {
    assertThatThrownBy(() -> events(GrokSpec.builder().build(), "a"))
        .hasMessageContaining("needs a breaker");
    assertThatThrownBy(
            () ->
                events(
                    GrokSpec.builder()
                        .breaker(BreakerType.LINE)
                        .option("grok.charset", "UTF-16")
                        .build(),
                    "a"))
        .hasMessageContaining("already decoded");
    assertThatThrownBy(
            () ->
                GrokStreams.parse(
                    events(INDENTED, "a"), GrokSpec.builder().breaker(BreakerType.JSON).build()))
        .hasMessageContaining("already cut");
  }

  /** Flink works out the types of such a function by itself. */
  private static final class Same implements MapFunction<StreamEvent<Line>, StreamEvent<Line>> {
    @Override
    public StreamEvent<Line> map(StreamEvent<Line> event) {
      return event;
    }
  }
}
