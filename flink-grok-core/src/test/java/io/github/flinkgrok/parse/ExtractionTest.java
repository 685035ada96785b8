package io.github.flinkgrok.parse;

import static io.github.flinkgrok.parse.Table.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.parse.plan.Binding;
import io.github.flinkgrok.row.RowDataSink;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExtractionTest {
  private static final String PAIRS = "regex=(?<_NAME_0>[^\\s=]*)=(?<_VALUE_0>\\S*)";
  private static final String MAP = "_fields MAP<STRING, STRING>";
  private static final String MULTIMAP = "_fields MAP<STRING, ARRAY<STRING>>";

  @Test
  void triesAListInNumericOrderAndTheFirstMatchWins() {
    Table table =
        Table.of(
            "n STRING, _pattern INT",
            "pattern=^a(?<n>.)",
            "pattern.10=(?<n>.)",
            "pattern.2=b(?<n>.)");
    assertThat(table.rows("a1", "b2", "c3")).containsExactly("1|1", "2|2", "c|3");
  }

  @Test
  void aNameInSeveralEntriesOfAListIsOneField() {
    Table table =
        Table.derived("pattern=a%{INT:n:int} %{WORD:w}", "pattern.2=b%{INT:m} %{INT:n:int}");
    assertThat(table.columns()).isEqualTo("n BIGINT, w STRING, m STRING");
    assertThat(table.rows("a1 x", "b2 3", "c"))
        .containsExactly("1|x|NULL", "3|NULL|2", "no-match: none of the 2 expressions matches");
  }

  @Test
  void aBadValueDoesNotTryTheNextExpression() {
    Table table = Table.of("n INT", "pattern=%{NOTSPACE:n}", "pattern.2=%{INT:n}");
    Parser parser = new Parser(table.plan());
    assertThat(table.rows(parser, "x1").get(0)).startsWith("bad-value");
    assertThat(parser.matchedExpression()).isEqualTo(1);
  }

  @Test
  void searchesUnlessTheMatchMustBeFull() {
    assertThat(Table.derived("pattern=%{INT:n}").row("a 12 b")).isEqualTo("12");
    assertThat(Table.derived("pattern=%{INT:n}", "full-match=true").rows("12", "12 b"))
        .containsExactly("12", "no-match: the expression does not match");
  }

  @Test
  void matchAllAppliesEveryExpression() {
    Table table =
        Table.derived("pattern=u=%{WORD:u} %{INT:n}", "pattern.2=ms=%{INT:n}", "match-all=true");
    assertThat(table.columns()).isEqualTo("u STRING, n ARRAY<STRING>");
    assertThat(table.rows("ms=2 u=a 1", "ms=2", "x"))
        .containsExactly("a|[1, 2]", "NULL|[2]", "no-match: none of the 2 expressions matches");
  }

  @Test
  void maxExecTakesSeveralMatches() {
    String[] options = {"pattern=%{INT:n:int}", "max-exec=3"};
    assertThat(Table.derived(options).columns()).isEqualTo("n ARRAY<BIGINT>");
    assertThat(Table.derived(options).rows("1 2 3 4", "5")).containsExactly("[1, 2, 3]", "[5]");
    assertThat(Table.of("n INT", options).row("1 2 3 4")).isEqualTo("1");
  }

  @Test
  void anEmptyMatchMovesOnByACharacter() {
    assertThat(Table.derived("regex=(?<n>\\d*)", "max-exec=9").row("é1€")).isEqualTo("[, 1, , ]");
  }

  @Test
  void overwriteKeepsTheLastValueOfEachField() {
    String[] options = {"regex=(?<n>\\d)-(?<n>\\d)", "max-exec=9", "overwrite=true"};
    assertThat(Table.derived(options).columns()).isEqualTo("n STRING, n[1] STRING");
    assertThat(Table.derived(options).row("1-2 3-4")).isEqualTo("3|4");
    assertThat(Table.of("n ARRAY<INT>", options).row("1-2 3-4")).isEqualTo("[3, 4]");
    assertThat(Table.of(MULTIMAP, PAIRS, "overwrite=true").row("a=1 a=2")).isEqualTo("{a=[2]}");
  }

  @Test
  void pairsGiveFieldsWithCleanedNames() {
    assertThat(Table.of(MULTIMAP, PAIRS).row("web-app=a _1_x_2=b größe=c 404=d =e webapp="))
        .isEqualTo("{webapp=[a, ], x_2=[b], größe=[c], 404=[d]}");
    assertThat(Table.of(MAP, PAIRS, "field-name-template=${name}_XX").row("a-b=1 a-b=2"))
        .isEqualTo("{a-b_XX=1}");
    assertThat(Table.derived("regex=(?<_KEY_1>\\w)=(?<_VAL_1>\\d)").columns()).isEqualTo(MULTIMAP);
  }

  @Test
  void allPairsAreTakenByDefault() {
    String line = "n=1 ".repeat(150);
    assertThat(Table.of("n ARRAY<INT>", PAIRS).row(line)).hasSize(3 * 150);
    assertThat(Table.of("n ARRAY<INT>", PAIRS, "max-exec=2").row(line)).isEqualTo("[1, 1]");
  }

  @Test
  void refusesHalfAPair() {
    assertRefused(() -> Table.spec("regex=(?<_NAME_0>a)(?<_VALUE_1>b)"), "_NAME_0", "_VALUE_0");
    assertRefused(() -> Table.spec("regex=(?<_VALUE_1>b)"), "_NAME_1");
    assertRefused(() -> Table.spec("regex=a", "field-name-template=${name}"), "_NAME_n");
  }

  @Test
  void fieldsKnownAtRunTimeBindExactlyFirstThenIgnoringCase() {
    Table table = Table.of("level STRING, tag ARRAY<STRING>, " + MAP, PAIRS, "null-if=-");
    assertThat(table.rows("LEVEL=a level=b Tag=x Tag=y", "Level=a LEVEL=b", "other=-"))
        .containsExactly("b|[x, y]|{LEVEL=a}", "a|NULL|{LEVEL=b}", "NULL|NULL|{other=NULL}");
  }

  @Test
  void fieldsHoldsWhatNoColumnTookWhateverIsSelected() {
    String pattern = "pattern=%{WORD:a} %{WORD:b} %{WORD:b} %{WORD:c} %{WORD:c}";
    Table table = Table.of("b STRING, c ARRAY<STRING>, " + MAP, pattern);
    assertThat(table.project(2).row("1 2 3 4 5")).isEqualTo("{a=1, b[1]=3}");
    assertThat(Table.of(MAP, pattern, "map-fields=c*").row("1 2 3 4 5")).isEqualTo("{c=4, c[1]=5}");
    assertThat(Table.of("a STRING, " + MAP, "regex=(.) (.)").row("1 2")).isEqualTo("1|{field_1=2}");
    assertThat(Table.of(MAP, "regex=(?<a>.) (.)").row("1 2")).isEqualTo("{a=1}");
  }

  @Test
  void endlessNewNamesDoNotDisturbTheKnownOnes() {
    int count = 20_000;
    List<String> rows =
        Table.of("n INT, " + MAP, PAIRS)
            .rows(
                IntStream.range(0, count)
                    .mapToObj(i -> "k" + i + "=v N=" + i)
                    .toArray(String[]::new));
    assertThat(rows)
        .isEqualTo(IntStream.range(0, count).mapToObj(i -> i + "|{k" + i + "=v}").toList());
  }

  @Test
  void anExtractionReadsAndSetsTheFieldsOfAnEarlierOne() {
    assertThat(chained("overwrite=false")).isEqualTo("[old, new]|p");
    assertThat(chained("overwrite=true")).isEqualTo("[new]|p");
    assertRefused(() -> Table.derived("source=message", "pattern=x"), "grok.source", "breaker");
  }

  private static String chained(String overwrite) {
    Table table =
        Table.of(
            Binding.declared(Table.rowType("u ARRAY<STRING>, POD STRING"))
                .withGivenFields(List.of("message", "u", "pod")),
            "source=message",
            "pattern=u=%{WORD:u}",
            overwrite);
    Event event = new Event();
    event.set("u=raw".getBytes(UTF_8), 0, 5, 1, 0);
    event.fields().add("message", "u=new");
    event.fields().add("u", "old");
    event.fields().add("pod", "p");
    RowDataSink sink = new RowDataSink(table.plan().rowType());
    assertThat(new Parser(table.plan()).parse(event, sink)).isNull();
    return table.show(sink.row());
  }

  @Test
  void countsHandOversToTheInterpreter() {
    Table table = Table.derived("pattern=^(?:%{DATA:a};){8}rc=%{INT:rc}");
    Parser parser = new Parser(table.plan());
    table.rows(parser, ";;;;;;;;rc=1");
    assertThat(parser.handOvers()).isZero();
    assertThat(table.rows(parser, "x;".repeat(2000) + "rc=none").get(0)).startsWith("no-match");
    assertThat(parser.handOvers()).isEqualTo(1);
    assertThat(parser.matchedExpression()).isZero();
  }

  @Test
  void inALongListTheFirstMatchStillWins() {
    List<String> options = new ArrayList<>(List.of("pattern=^first %{INT:n}"));
    for (int i = 2; i <= 130; i++) {
      options.add("pattern." + i + (i == 70 ? "=^%{INT:n}$" : "=task " + i + " took %{INT:n}"));
    }
    Table table = Table.of("n INT, _pattern INT", options.toArray(String[]::new));
    assertThat(
            table.rows(
                "first 1",
                "task 64 took 2",
                "task 130 took 3, task 65 took 4",
                "5",
                "task 129 took 6",
                "task 70 took 7"))
        .containsExactly(
            "1|1",
            "2|64",
            "4|65",
            "5|70",
            "6|129",
            "no-match: none of the 130 expressions matches");
  }
}
