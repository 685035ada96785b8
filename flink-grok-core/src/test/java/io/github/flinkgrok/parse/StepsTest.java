package io.github.flinkgrok.parse;

import static io.github.flinkgrok.parse.Table.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.parse.plan.Binding;
import io.github.flinkgrok.row.RowDataSink;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepsTest {
  private static final String HEADER = "pattern=^%{WORD:program}: %{GREEDYDATA:message}";
  private static final String IN_MESSAGE = "step.2.source=message";

  @Test
  void stepsRunInNumericOrderWithGaps() {
    Table table =
        Table.of(
            "c INT",
            "dissect=<%{a}>",
            "step.10.source=b",
            "step.10.dissect=[%{c}]",
            "step.9.source=a",
            "step.9.dissect=(%{b})");
    assertThat(table.row("<([7])>")).isEqualTo("7");
  }

  @Test
  void aScalarTakesTheFirstValueOfTheLastStageAndAnArrayAll() {
    String[] options = {
      "breaker=json",
      "source=m",
      "regex=(?<n>\\d)",
      "max-exec=2",
      "step.2.source=m",
      "step.2.parser=kv",
      "step.2.on-miss=continue",
      "fields.all_n.source=n"
    };
    Table table = Table.of("n INT, all_n ARRAY<INT>", options);
    assertThat(table.row("{\"n\":0,\"m\":\"1 2 n=3 n=4\"}")).isEqualTo("3|[0, 1, 2, 3, 4]");
    assertThat(table.row("{\"n\":0,\"m\":\"1 2\"}")).isEqualTo("1|[0, 1, 2]");
  }

  @Test
  void overwriteIsInheritedAndKeepsTheRepeatsOfOneText() {
    String line = "{\"n\":0,\"m\":\"n=1 n=2\"}";
    assertThat(
            Table.of(
                    "n ARRAY<INT>",
                    "breaker=json",
                    "overwrite=true",
                    "step.2.source=m",
                    "step.2.parser=kv")
                .row(line))
        .isEqualTo("[1, 2]");
    assertThat(
            Table.of(
                    "n ARRAY<INT>",
                    "breaker=json",
                    "overwrite=true",
                    "step.2.overwrite=false",
                    "step.2.source=m",
                    "step.2.parser=kv")
                .row(line))
        .isEqualTo("[0, 1, 2]");
  }

  @Test
  void aLaterObjectBeatsAnEarlierValueAndTheReverse() {
    assertThat(
            Table.of("message STRING", HEADER, IN_MESSAGE, "step.2.parser=json")
                .row("a: {\"message\":{\"b\":1}}"))
        .isEqualTo("{\"b\":1}");
    assertThat(
            Table.of("_fields MAP<STRING, STRING>", "breaker=json", "source=m", "pattern=%{INT:a}")
                .row("{\"a\":[1,2],\"m\":\"3\"}"))
        .isEqualTo("{a=3, m=3}");
  }

  @Test
  void aFieldFromThePathStillBeatsACapture() {
    Table table =
        Table.of(
            Binding.declared(Table.rowType("host STRING")).withGivenFields(List.of("host")),
            "pattern=%{WORD:host}");
    Event event = new Event();
    event.set(new byte[] {'b'}, 0, 1, 1, 0);
    event.fields().add("host", "a");
    RowDataSink sink = new RowDataSink(table.plan().rowType());
    assertThat(new Parser(table.plan()).parse(event, sink)).isNull();
    assertThat(table.show(sink.row())).isEqualTo("a");
  }

  @Test
  void aLaterStepIsSkippedWhereItsSourceIsNull() {
    Table table =
        Table.of(
            "a INT, ok BOOLEAN",
            "regex=^x(?: (?<message>.*))?",
            "null-if=-",
            IN_MESSAGE,
            "step.2.parser=kv",
            "step.2.outcome=ok");
    assertThat(table.rows("x a=1", "x", "x -")).containsExactly("1|true", "NULL|NULL", "NULL|NULL");
  }

  @Test
  void aRejectNamesItsStep() {
    Table table = Table.of("a STRING", HEADER, "step.5.source=message", "step.5.parser=kv");
    assertThat(table.row("!")).isEqualTo("no-match: step 1: the expression does not match");
    assertThat(table.row("p: words")).startsWith("no-match: step 5: ");
    assertThat(table.row("p: a=\"open")).startsWith("malformed: step 5: ");
  }

  @Test
  void aMissThatContinuesLeavesNoHalfReadFields() {
    Table table =
        Table.of(
            "a STRING, ok BOOLEAN",
            HEADER,
            IN_MESSAGE,
            "step.2.parser=kv",
            "step.2.on-miss=continue",
            "step.2.outcome=ok");
    assertThat(table.rows("p: a=1", "p: a=2 b=\"open")).containsExactly("1|true", "NULL|false");
  }

  @Test
  void theFirstStepCanBeConditionalOrMiss() {
    assertThat(Table.of("n INT", "pattern=%{INT:n}", "when=!_raw.startsWith('#')").rows("1", "#2"))
        .containsExactly("1", "NULL");
    assertThat(Table.of("n INT", "pattern=%{INT:n}", "on-miss=continue").rows("1", "x"))
        .containsExactly("1", "NULL");
  }

  @Test
  void aConditionReadsFieldsThatNoColumnTakes() {
    Table table =
        Table.of(
            "w STRING",
            "regex=(?<status>\\d+) (?<rest>.*)",
            "step.2.when=status >= 500",
            "step.2.source=rest",
            "step.2.pattern=%{WORD:w}");
    assertThat(table.rows("502 bad", "99 fine")).containsExactly("bad", "NULL");
  }

  @Test
  void aLaterStepReadsAColumnThatIsFilledByPosition() {
    Table table =
        Table.of(
            "level STRING, message STRING, a INT",
            "regex=(\\w+) (.*)",
            IN_MESSAGE,
            "step.2.pattern=a=%{INT:a}");
    assertThat(table.row("INFO a=1")).isEqualTo("INFO|a=1|1");
  }

  @Test
  void aNameFromTheEventReachesItsColumnInAnyCaseAndNumbered() {
    assertThat(Table.of("id INT, n ARRAY<INT>", "parser=kv").row("other=0 ID=1 N=2 N[1]=3"))
        .isEqualTo("1|[2, 3]");
  }

  @Test
  void thePrefixGoesBeforeEveryKindOfName() {
    Table table =
        Table.of(
            "p_field_0 STRING, _fields MAP<STRING, STRING>",
            "regex=(?<n>\\d)(?<_NAME_0>\\w)=(?<_VALUE_0>\\w)",
            "prefix=p_");
    assertThat(table.row("1a=b")).isEqualTo("1|{p_n=1, p_a=b}");
  }

  @Test
  void setReadsTheValuesFromBeforeItsStep() {
    Table table =
        Table.of(
            "_fields MAP<STRING, STRING>",
            "parser=kv",
            "step.2.set.a=%{b}",
            "step.2.set.b=<%{a}>",
            "step.2.set.c=%{a}%{absent}",
            "step.2.remove=d");
    assertThat(table.row("a=1 b=2 d=3")).isEqualTo("{a=2, b=<1>}");
  }

  @Test
  void aStepCanReadWhatItSets() {
    Table table = Table.of("n INT", "set.text=%{_raw}0", "source=text", "pattern=%{INT:n}");
    assertThat(table.row("4")).isEqualTo("40");
  }

  @Test
  void valuesThatDoubleInEveryStepEndAtTheLimit() {
    List<String> options = new ArrayList<>(List.of("set.a=%{_raw}"));
    IntStream.range(2, 60).forEach(step -> options.add("step." + step + ".set.a=%{a}%{a}"));
    assertThat(Table.of("a STRING", options.toArray(String[]::new)).row("x"))
        .startsWith("too-long: step ")
        .endsWith("16 MiB");
  }

  @Test
  void derivedColumnsFollowTheSteps() {
    assertThat(
            Table.derived(
                    HEADER,
                    IN_MESSAGE,
                    "step.2.pattern=%{INT:n:int} %{GREEDYDATA:message}",
                    "step.3.parser=kv")
                .columns())
        .isEqualTo("program STRING, message STRING, n BIGINT, _fields MAP<STRING, STRING>");
    assertThat(Table.derived("parser=syslog").columns())
        .startsWith(
            "facility BIGINT, severity BIGINT, timestamp TIMESTAMP_LTZ(3), hostname STRING");
    assertThat(Table.derived("parser=syslog", IN_MESSAGE, "step.2.parser=cef").columns())
        .contains(" severity STRING");
  }

  @Test
  void patternCountsInTheFirstStepWithExpressions() {
    Table table =
        Table.of(
            "_pattern INT", "parser=kv", "step.2.source=m", "step.2.regex=a", "step.2.regex.2=b");
    assertThat(table.rows("m=b", "other=1")).containsExactly("2", "NULL");
  }

  @Test
  void aSourceIsReadWithoutItsTrailingLineEnds() {
    Table table = Table.of("w STRING", "breaker=json", "source=log", "pattern=%{GREEDYDATA:w}");
    assertThat(table.row("{\"log\":\"a\\nb\\r\\n\\n\"}")).isEqualTo("a\nb");
  }

  @Test
  void theEnvelopeIsTheFirstStage() {
    Table table =
        Table.of("level STRING, pod STRING", "envelope=json", "envelope.text=log", "breaker=json");
    assertThat(
            table.row(
                "{\"level\":\"outer\",\"pod\":\"a\",\"log\":\"{\\\"level\\\":\\\"inner\\\"}\"}"))
        .isEqualTo("inner|a");
  }

  @Test
  void theRuntimesFieldsOnlyFillWhatNamesThem() {
    String line = "2026-03-02T13:00:00Z stderr F ";
    assertThat(
            Table.of("stream STRING, _fields MAP<STRING, STRING>", "envelope=cri", "parser=kv")
                .row(line + "a=1"))
        .isEqualTo("stderr|{a=1}");
    assertThat(
            Table.of("stream STRING", "envelope=cri", "breaker=json")
                .rows(line + "{\"Stream\":\"own\"}", line + "{}"))
        .containsExactly("own", "stderr");
    assertThat(Table.of("stream STRING", "envelope=cri", "regex=(?<stream>\\d)?").row(line + "x"))
        .isEqualTo("NULL");
    assertThat(
            Table.derived("envelope=cri", "pattern=%{INT:n}", "when=stream == 'stderr'")
                .row(line + "1"))
        .isEqualTo("1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '"',
      textBlock =
          """
      step.2.source=mesage; step.2.parser=kv; 'grok.step.2.source'; 'message'
      step.2.source=later; step.2.pattern=%{INT:later}; 'grok.step.2.source'; 'later'
      step.2.when=apname == 'a'; step.2.parser=kv; 'grok.step.2.when'; 'appname'
      step.2.when=appname ==; step.2.parser=kv; 'grok.step.2.when'; Option
      step.2.set.a=%{hostnme}; step.2.parser=kv; 'grok.step.2.set.a'; 'hostname'
      step.2.pattern=a; step.2.parser=kv; 'grok.step.2.pattern'; contradict
      step.2.when=appname; step.3.parser=kv; 'grok.step.2.when'; needs an expression or a parser
      step.2.kv.trim=x; step.2.parser=json; 'grok.step.2.kv.trim'; 'kv' or 'logfmt'
      step.2.kv.pair-separator==; step.2.parser=kv; 'grok.step.2.kv.pair-separator'; both
      step.2.csv.delimiter=|; step.2.parser=csv; 'grok.step.2.csv.column-names'; missing
      step.2.max-exec=2; step.2.parser=kv; 'grok.step.2.max-exec'; 'grok.step.2.pattern'
      step.2.on-miss=skip; step.2.parser=kv; 'grok.step.2.on-miss'; reject, continue
      step.7.sorce=message; step.7.parser=kv; 'grok.step.7.sorce'; 'grok.step.7.source'
      step.1.source=message; step.2.parser=kv; 'grok.step.1.source'; 'grok.source'
      step.2.timezone=UTC; step.2.parser=kv; 'grok.step.2.timezone'; 'grok.timezone'
      """)
  void aBadStepIsRefusedWithItsKey(String one, String other, String key, String hint) {
    assertRefused(() -> Table.of("hostname STRING", "parser=syslog", one, other), key, hint);
  }

  @Test
  void aColumnThatNoStepCanSetIsRefused() {
    assertRefused(() -> Table.of("`to` STRING", "parser=kv", "prefix=mail_"), "'to'");
    assertRefused(() -> Table.of("mesage STRING", "parser=syslog"), "'message'");
  }

  @Test
  void refusesMoreThanFiveHundredSteps() {
    assertRefused(
        () ->
            Table.spec(
                IntStream.rangeClosed(2, 501)
                    .mapToObj(n -> "step." + n + ".parser=kv")
                    .toArray(String[]::new)),
        "at most 500 steps");
  }
}
