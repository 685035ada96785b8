package io.github.flinkgrok.parse;

import static io.github.flinkgrok.parse.Table.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.plan.Binding;
import io.github.flinkgrok.parse.plan.NullLogic;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.parse.plan.RowTimeSources;
import io.github.flinkgrok.row.RejectCounter;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import org.apache.flink.testutils.logging.LoggerAuditingExtension;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.slf4j.event.Level;

class RejectsTest {
  private static final String PATTERN = "pattern=n=%{NOTSPACE:n}";
  private static final String RECEIVED = "n INT, _error STRING";
  private static final Reject REJECT =
      new Reject(
          "bad \033[2J" + "x".repeat(9999), Reason.NO_MATCH, "why", new Place("a.log", 7, 42));

  @RegisterExtension
  final LoggerAuditingExtension log = new LoggerAuditingExtension(RejectCounter.class, Level.WARN);

  private long now;
  private final InstantSource clock = () -> Instant.ofEpochMilli(now);

  private RejectCounter fileCounter(Parser parser) {
    return new RejectCounter(parser, RejectCounter.Scope.FILE, clock);
  }

  /** Counts rejects until one is too many, up to a thousand. */
  private static int tolerated(RejectCounter counter) {
    int count = 0;
    try {
      for (; count < 1000; count++) {
        counter.count(REJECT);
      }
      return count;
    } catch (TooManyRejectsException e) {
      return count;
    }
  }

  @Test
  void aReceivedRejectIsARowWithNullInItsDataColumns() {
    Table table =
        Table.of(
            "n INT, _raw STRING, _unmatched_rows STRING, _error STRING, _offset BIGINT",
            PATTERN,
            "fields.n.default=0",
            "max-event-bytes=8");
    assertThat(table.rows("n=1", "né", "n=x", "123456789"))
        .satisfiesExactly(
            row -> assertThat(row).isEqualTo("1|n=1|NULL|NULL|0"),
            row -> assertThat(row).startsWith("NULL|NULL|né|no-match: ").endsWith("|4"),
            row -> assertThat(row).startsWith("NULL|NULL|n=x|bad-value: ").endsWith("|8"),
            row -> assertThat(row).startsWith("NULL|NULL|12345678|too-long: "),
            row -> assertThat(row).startsWith("NULL|NULL|9|too-long: "));
  }

  @Test
  void eitherColumnOrTheCallerReceivesRejectsWhateverIsSelected() {
    assertThat(Table.of("n INT", PATTERN).plan().rejectsReceived()).isFalse();
    assertThat(Table.of(RECEIVED, PATTERN).project(0).row("x")).isEqualTo("NULL");
    assertThat(Table.of("_unmatched_rows STRING", PATTERN).row("x")).isEqualTo("x");
    assertThat(Table.of(Binding.derived().withRejectsReceived(), PATTERN).row("x"))
        .isEqualTo("NULL");
  }

  @Test
  void notNullWithReceivedRejectsPointsToRequired() {
    assertRefused(
        () -> Table.of("n INT NOT NULL, _error STRING", PATTERN), "grok.fields.n.required");
    Binding sideOutput = Binding.declared(Table.rowType("n INT NOT NULL")).withRejectsReceived();
    assertRefused(() -> Table.of(sideOutput, PATTERN), "NOT NULL", "required");
  }

  @Test
  void whatAWatermarkNeedsIsRequiredAndHoldsTheEpochOnAReject() {
    Binding binding =
        Binding.declared(
                Table.rowType(
                    "_time TIMESTAMP_LTZ(3), r ROW<n BIGINT, o INT>, s STRING, d DATE, _error STRING"))
            .with(
                new RowTimeSources(
                    RowTimeSources.of(List.of("_time", "r.n", "s", "d", "kafka_time")).expression(),
                    Map.of("s", "1970-01-01 00:00:00"),
                    List.of()));
    Table table =
        Table.of(
            binding,
            "regex=(?<s>(?<d>\\S+) \\S+) (?<n>\\d)?",
            "fields.r.n.source=n",
            "fields.r.o.source=n");
    String epoch = "1970-01-01T00:00:00Z|(0|NULL)|1970-01-01 00:00:00|1970-01-01|";
    assertThat(table.rows("2025-03-05 10:00:00 1", "2025-03-05 10:00:00 ", "2025-03-05x y 1", "x"))
        .containsExactly(
            "2025-03-05T10:00:00Z|(1|1)|2025-03-05 10:00:00|2025-03-05|NULL",
            epoch + "missing-required: column 'r.n' has no value, and the watermark needs one",
            epoch + "missing-required: column '_time' has no value, and the watermark needs one",
            epoch + "no-match: the expression does not match");
  }

  @Test
  void aRowTimeThatNoValueSuitsIsRefusedOnlyWhereRejectsAreRows() {
    Binding binding =
        Binding.declared(Table.rowType("n INT"))
            .with(new RowTimeSources(NullLogic.of("n"), Map.of(), List.of("n")));

    assertThat(Table.of(binding, "regex=(?<n>.)").rows("7")).containsExactly("7");
    assertRefused(
        () -> Table.of(binding.withRejectsReceived(), "regex=(?<n>.)"), "'n'", "may give NULL");
  }

  @Test
  void aFunctionLogsTheFirstRejectsOfEachMinuteUnlessAColumnShowsThem() {
    for (String columns : List.of(RECEIVED, "n INT")) {
      Binding call = Binding.declared(Table.rowType(columns)).withRejectsReceived();
      RejectCounter counter =
          new RejectCounter(
              new Parser(Table.of(call, PATTERN).plan()), RejectCounter.Scope.FUNCTION, clock);
      assertThat(tolerated(counter)).isEqualTo(1000);
      now += 60_000;
      counter.count(REJECT);
      assertThat(log.getMessages()).hasSize(columns.equals(RECEIVED) ? 0 : 11);
    }
  }

  @Test
  void rejectsThatTheQueryIgnoresAreLoggedAndFailAnIntervalThatIsMostlyThem() {
    Plan ignored = Table.of(RECEIVED, PATTERN).project(0).plan();
    RejectCounter counter =
        new RejectCounter(new Parser(ignored), RejectCounter.Scope.STREAM, clock);
    for (int rejects : new int[] {10, 11}) {
      for (int i = 0; i < rejects; i++) {
        counter.count(REJECT);
      }
      now += 60_000;
    }

    assertThat(log.getMessages()).hasSize(21);
    assertThatThrownBy(() -> counter.count(REJECT))
        .isInstanceOf(TooManyRejectsException.class)
        .hasMessageContaining("the last interval has 11 rejects and 0 rows");
  }

  @Test
  void tenUnreceivedRejectsAreToleratedAndReceivedOnesWithoutLimit() {
    assertThat(tolerated(fileCounter(new Parser(Table.of("n INT", PATTERN).plan())))).isEqualTo(10);
    assertThat(tolerated(fileCounter(new Parser(Table.of(RECEIVED, PATTERN).plan()))))
        .isEqualTo(1000);
    assertThat(
            tolerated(fileCounter(new Parser(Table.of(RECEIVED, PATTERN, "max-errors=2").plan()))))
        .isEqualTo(2);
    assertThat(
            tolerated(fileCounter(new Parser(Table.of("n INT", PATTERN, "max-errors=0").plan()))))
        .isZero();
    assertThat(
            tolerated(fileCounter(new Parser(Table.of("n INT", PATTERN, "max-errors=-1").plan()))))
        .isEqualTo(1000);
  }

  @Test
  void onlyARejectThatNobodyReceivesIsLoggedAndOnlyOnce() {
    fileCounter(new Parser(Table.of(RECEIVED, PATTERN).plan())).count(REJECT);
    RejectCounter counter = fileCounter(new Parser(Table.of("n INT", PATTERN).plan()));
    counter.recount(REJECT);
    assertThat(log.getMessages()).isEmpty();
    counter.count(REJECT);
    assertThat(log.getMessages())
        .singleElement()
        .asString()
        .contains("a.log, line 7", "no-match: why");
  }

  @Test
  void anEventThatExhaustsTheMatcherIsARejectAndTriesNoOtherExpression() {
    Table table = Table.derived("regex=^(?<a>(?:a|aa)*)(a*)*\\2\\1b$", "regex.2=(?<a>.)");
    assertThat(table.rows("a".repeat(300) + "cb", "x"))
        .satisfiesExactly(
            row -> assertThat(row).startsWith("match-limit: expression 1"),
            row -> assertThat(row).isEqualTo("x"));
  }

  @Test
  void theFailureGivesPlaceReasonTextAndWaysOut() {
    RejectCounter counter =
        fileCounter(new Parser(Table.of("n INT", PATTERN, "max-errors=0").plan()));
    assertThatThrownBy(() -> counter.count(REJECT))
        .hasMessageContainingAll(
            "a.log, line 7, byte 42",
            "no-match: why",
            "'bad \\u001b[2Jxx",
            "max-errors",
            "_unmatched_rows")
        .message()
        .hasSizeLessThan(600);
  }

  @Test
  void onAStreamTheCountStartsAgainEveryMinute() {
    Plan plan = Table.of("n INT", PATTERN).plan();
    RejectCounter counter = new RejectCounter(new Parser(plan), RejectCounter.Scope.STREAM, clock);
    assertThat(tolerated(counter)).isEqualTo(10);
    now += 59_999;
    assertThat(tolerated(counter)).isZero();
    now += 1;
    assertThat(tolerated(counter)).isEqualTo(10);

    counter =
        new RejectCounter(
            new Parser(Table.of("n INT", PATTERN, "max-errors.interval=2 s").plan()),
            RejectCounter.Scope.STREAM,
            clock);
    tolerated(counter);
    now += 2000;
    assertThat(tolerated(counter)).isEqualTo(10);
  }

  @Test
  void theCountSurvivesARestore() {
    Plan plan = Table.of("n INT", PATTERN).plan();
    now = 1_000_000;
    RejectCounter before = new RejectCounter(new Parser(plan), RejectCounter.Scope.STREAM, clock);
    before.count(REJECT);
    before.recount(REJECT);
    RejectCounter after = new RejectCounter(new Parser(plan), RejectCounter.Scope.STREAM, clock);
    after.restore(before.save());
    assertThat(tolerated(after)).isEqualTo(8);
  }

  @Test
  void aFileOfNothingButUnreceivedRejectsFailsUnlessMaxErrorsIsSet() {
    RejectCounter counter = fileCounter(new Parser(Table.of("n INT", PATTERN).plan()));
    counter.endWithoutRows("empty.log");
    counter.count(REJECT);
    assertThatThrownBy(() -> counter.endWithoutRows("a.log"))
        .isInstanceOf(TooManyRejectsException.class)
        .hasMessageContainingAll("a.log", "line 7", "no-match", "max-errors");
    for (Table table :
        List.of(Table.of("n INT", PATTERN, "max-errors=10"), Table.of(RECEIVED, PATTERN))) {
      RejectCounter tolerant = fileCounter(new Parser(table.plan()));
      tolerant.count(REJECT);
      tolerant.endWithoutRows("a.log");
    }
  }

  @Test
  void theFailureSaysWhereTheExpressionStopped() {
    Table table = Table.of("n INT", "pattern=took %{INT:n} ms", "max-errors=0");
    Parser parser = new Parser(table.plan());
    Reject reject = (Reject) table.run(parser, "took long".getBytes(UTF_8)).get(0);

    assertThatThrownBy(() -> fileCounter(parser).count(reject))
        .hasMessageContaining("%{INT:n} fails at character 6: expected [0-9]+, found 'long'.");
  }

  @Test
  void theFailureSaysWhereTheExpressionStoppedInItsSource() {
    Table table = Table.of("n INT", "breaker=json", "source=m", "pattern=took %{INT:n} ms");
    Parser parser = new Parser(table.plan());
    RejectCounter counter = fileCounter(parser);
    for (String json : List.of("{\"m\":\"took long\"}", "{\"m\":\"took 1 s\"}")) {
      counter.count((Reject) table.run(parser, json.getBytes(UTF_8)).get(0));
    }

    assertThatThrownBy(() -> counter.endWithoutRows("a.log"))
        .hasMessageContaining("in the field 'm': %{INT:n} fails at character 6");
    Reject lacking = (Reject) table.run(parser, "{}".getBytes(UTF_8)).get(0);
    RejectCounter other = fileCounter(parser);
    other.count(lacking);
    assertThatThrownBy(() -> other.endWithoutRows("b.log"))
        .hasMessageContaining("no field 'm'")
        .hasMessageNotContaining("fails at");
  }
}
