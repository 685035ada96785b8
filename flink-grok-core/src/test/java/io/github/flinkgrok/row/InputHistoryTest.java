package io.github.flinkgrok.row;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.Table;
import io.github.flinkgrok.parse.TooManyRejectsException;
import io.github.flinkgrok.parse.plan.Binding;
import io.github.flinkgrok.parse.plan.NullLogic;
import io.github.flinkgrok.parse.plan.RowTimeSources;
import java.io.IOException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What one event's row takes from the events before it, also across checkpoints. */
class InputHistoryTest {
  private static final Table BERLIN = timed("Europe/Berlin");

  private static Table timed(String zone) {
    return Table.of(
        Binding.declared(Table.rowType("ts TIMESTAMP_LTZ(3), _error STRING"))
            .withRowTimeFrom(List.of("ts")),
        "regex=(?<ts>2.*)",
        "timezone=" + zone);
  }

  /** Gives the first column of each line's row. */
  private static final class Reader implements RowPipeline.Receiver {
    final RowPipeline pipeline;
    private final Table table;
    private final RowDataSink sink;
    private String last = "";

    Reader(Table table) {
      this.table = table;
      sink = new RowDataSink(table.plan().rowType());
      pipeline = new RowPipeline(table.plan(), RejectCounter.Scope.FILE, sink, this);
    }

    String read(String line) {
      byte[] bytes = line.getBytes(UTF_8);
      Event event = new Event();
      event.set(bytes, 0, bytes.length, 1, 0);
      pipeline.event(event);
      return last;
    }

    Reader restored() throws IOException {
      Reader next = new Reader(table);
      next.pipeline.startInput(InputHistory.fromBytes(pipeline.history().toBytes()));
      return next;
    }

    @Override
    public void row(Event event) {
      last = table.show(sink.row()).split("\\|", -1)[0];
    }

    @Override
    public void rejectRow(Reject reject) {
      row(new Event());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "Europe/Berlin, 2025-10-26T01:00:00Z, 2900",
    "America/New_York, 2025-11-02T06:00:00Z, 2900",
    "Australia/Lord_Howe, 2025-04-05T15:00:00Z, 1100",
    "Antarctica/Troll, 2025-10-26T01:00:00Z, 6000",
    "Europe/Berlin, 2025-03-30T01:00:00Z, 2900"
  })
  void anOrderedLogKeepsItsInstantsWhereverItIsRestored(String zone, Instant change, int maxGap)
      throws IOException {
    DateTimeFormatter wall =
        DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss").withZone(ZoneId.of(zone));
    Random random = new Random(1);
    Table table = timed(zone);
    for (int gap : new int[] {8, 100, maxGap, maxGap, maxGap}) {
      Reader reader = new Reader(table);
      for (Instant time = change.minusSeconds(20_000);
          time.isBefore(change.plusSeconds(20_000));
          time = time.plusSeconds(random.nextInt(gap))) {
        assertThat(reader.read(wall.format(time))).isEqualTo(time.toString());
        if (random.nextInt(gap) > 50) {
          reader = reader.restored();
        }
        if (random.nextInt(10) == 0) {
          assertThat(reader.read("bad")).isEqualTo(time.toString());
        }
      }
    }
  }

  @Test
  void stragglersAroundTheChangeKeepTheirOffset() {
    Reader reader = new Reader(BERLIN);
    List<String> read = new ArrayList<>();
    for (String time : "02:59:58 02:00:01 02:59:59 02:00:02 03:00:01 02:59:57".split(" ", -1)) {
      read.add(reader.read("2025-10-26 " + time).substring(11, 19));
    }
    assertThat(read)
        .containsExactly("00:59:58", "01:00:01", "00:59:59", "01:00:02", "02:00:01", "01:59:57");
  }

  @Test
  void aReaderThatBeginsWithinTheHourKnowsThatItGuesses() throws IOException {
    Reader reader = new Reader(BERLIN);
    reader.read("bad");
    assertThat(reader.pipeline.lackedHistory()).isTrue();
    for (String line : List.of("2025-10-26 02:10:00", "2025-10-26 02:11:00", "bad")) {
      reader.read(line);
      assertThat(reader.pipeline.lackedHistory()).isTrue();
      reader = reader.restored();
    }
    for (String line : List.of("2025-10-26 03:00:00", "bad", "2025-10-26 02:59:00")) {
      reader.read(line);
      assertThat(reader.pipeline.lackedHistory()).isFalse();
    }
  }

  @Test
  void theRecordsTimeDecidesWhereEventsAreNotKnownToBeOfOneLog() {
    Reader reader = new Reader(BERLIN);
    for (String hour : List.of("01", "00", "01")) {
      Instant time = Instant.parse("2025-10-26T" + hour + ":30:00Z");
      reader.pipeline.recordTime(time.plusSeconds(2).toEpochMilli());
      assertThat(reader.read("2025-10-26 02:30:00")).isEqualTo(time.toString());
    }
  }

  @Test
  void eachKeyHasItsOwnPreviousTimeAfterARestoreToo() throws IOException {
    Reader before = new Reader(BERLIN);
    before.pipeline.startKey("ahead");
    before.read("2025-10-26 02:59:00");
    before.read("2025-10-26 02:01:00");
    before.pipeline.startKey("behind");
    before.read("2025-10-26 01:59:00");
    Reader after = new Reader(BERLIN);
    after.pipeline.keys.add(before.pipeline.keys.toBytes());

    for (Reader reader : List.of(before, after)) {
      reader.pipeline.recordTime(Instant.parse("2025-10-26T01:40:00Z").toEpochMilli());
      List<String> read = new ArrayList<>();
      for (String key : List.of("ahead", "behind", "new")) {
        reader.pipeline.startKey(key);
        read.add(reader.read("2025-10-26 02:05:00").substring(11, 16));
      }
      assertThat(read).containsExactly("01:05", "00:05", "01:05");
    }
  }

  @Test
  void keysAreOnlyKeptAroundAChangeOfClocks() throws IOException {
    Reader reader = new Reader(BERLIN);
    int empty = reader.pipeline.keys.toBytes().length;
    for (String time : List.of("2025-10-26 02:30:00", "2025-12-01 10:00:00")) {
      for (int pod = 0; pod < 100; pod++) {
        reader.pipeline.startKey(time + pod);
        reader.read(time);
      }
      assertThat(reader.pipeline.keys.toBytes().length > empty).isEqualTo(time.contains("10-26"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "STRING, abc",
    "BOOLEAN, true",
    "TINYINT, -3",
    "SMALLINT, 300",
    "INT, 70000",
    "BIGINT, 5000000000",
    "FLOAT, -1.5",
    "DOUBLE, 2.25",
    "'DECIMAL(5, 2)', 1.25",
    "'DECIMAL(30, 2)', -1234567890123456789012.25",
    "DATE, 2025-03-05",
    "TIME(3), 10:20:30.125",
    "TIMESTAMP(9), 2025-03-05T10:20:30.123456789"
  })
  void aRejectHasTheLastGoodValueOfAnyType(String type, String value) throws IOException {
    Reader reader =
        new Reader(
            Table.of(
                Binding.declared(Table.rowType("v " + type + ", n INT, _error STRING"))
                    .with(
                        new RowTimeSources(
                            NullLogic.of("v"),
                            type.equals("STRING") ? Map.of("v", "0") : Map.of(),
                            List.of())),
                "regex=(?<v>\\S+) (?<n>.)"));

    assertThat(reader.read(value + " 1")).isEqualTo(value);
    assertThat(reader.read("0 x")).isEqualTo(value);
    assertThat(reader.restored().read("bad")).isEqualTo(value);
  }

  @Test
  void savedBytesOfVersionTwoStayReadable() throws IOException {
    byte[] saved =
        HexFormat.of()
            .parseHex(
                "02"
                    + "%016x%016x%016x%016x01".formatted(3, 1000, 7, 0) // The counts, and any row.
                    + "0000000100027473%016x0100".formatted(1_761_440_460L) // ts was 01:01:00Z.
                    + "00000015%08x00%016x0000000000000000" // The last good row.
                        .formatted(List.of("ts TIMESTAMP_LTZ(3)").hashCode(), 1_761_440_460_000L));
    InputHistory history = InputHistory.fromBytes(saved);
    Reader reader = new Reader(BERLIN);
    reader.pipeline.startInput(history);

    assertThat(history.rejects()).isEqualTo(new RejectCounter.State(3, 1000, 7, 0));
    assertThat(reader.read("bad")).isEqualTo("2025-10-26T01:01:00Z");
    assertThat(reader.read("2025-10-26 02:02:00")).isEqualTo("2025-10-26T01:02:00Z");
  }

  @Test
  void aHistoryOfOtherColumnsDatesNoReject() throws IOException {
    Reader before = new Reader(BERLIN);
    before.read("2025-03-05 10:00:00");
    Reader after =
        new Reader(
            Table.of(
                Binding.declared(Table.rowType("n BIGINT, _error STRING"))
                    .withRowTimeFrom(List.of("n")),
                "regex=(?<n>\\d+)"));
    after.pipeline.startInput(before.pipeline.history());

    assertThat(after.read("bad")).isEqualTo("0");
  }

  @Test
  void unreadRejectsAreWeighedAgainstTheRowsBeforeARestore() throws IOException {
    Reader reader = new Reader(BERLIN.project(0));
    for (int i = 0; i < 11; i++) {
      reader.read("2025-03-05 10:00:00");
      reader.read("bad");
      reader = reader.restored();
    }
    RowPipeline pipeline = reader.pipeline;
    pipeline.endFile("a.log");
    reader.read("bad");

    assertThatThrownBy(() -> pipeline.endFile("a.log"))
        .isInstanceOf(TooManyRejectsException.class)
        .hasMessageContaining("a.log has 12 rejects and 11 rows");
  }
}
