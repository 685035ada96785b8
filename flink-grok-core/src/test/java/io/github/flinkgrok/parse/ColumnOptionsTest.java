package io.github.flinkgrok.parse;

import static io.github.flinkgrok.parse.Table.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The options {@code on-error}, {@code unquote} and {@code keep-on-reject}. */
class ColumnOptionsTest {
  private static final String LENIENT = "fields.n.on-error=null";

  @Test
  void aBadValueBecomesNullAndWarningsSaysWhyWhateverIsSelected() {
    Table table =
        Table.of("_warnings ARRAY<STRING>, n INT, m INT", "regex=(?<n>\\S+) (?<m>\\S+)", LENIENT);
    String warning = "[" + Table.of("n INT", "regex=(?<n>.*)").row("x") + "]";
    assertThat(table.rows("1 2", "x 2", "3 4"))
        .containsExactly("NULL|1|2", warning + "|NULL|2", "NULL|3|4");
    assertThat(table.project(0).row("x 2")).isEqualTo(warning);
    assertThat(table.row("x y")).startsWith("bad-value: column 'm'");
  }

  @Test
  void theParserCountsBadValuesOfColumnsThatAreNotSelected() {
    Table table = Table.of("n ARRAY<INT>, m STRING, _warnings ARRAY<STRING>", "parser=kv", LENIENT);
    for (Table query : List.of(table, table.project(1), table.project(2))) {
      Parser parser = new Parser(query.plan());
      assertThat(query.rows(parser, "n=x n=1 n=y")).hasSize(1);
      assertThat(parser.warnings()).isEqualTo(2);
    }
    assertThat(table.project(0).row("n=x n=1 n=y")).isEqualTo("[NULL, 1, NULL]");
  }

  @Test
  void theDefaultTakesThePlaceOfABadValue() {
    assertThat(Table.of("n INT NOT NULL", "parser=kv", LENIENT, "fields.n.default=-1").row("n=x"))
        .isEqualTo("-1");
  }

  @Test
  void onErrorNeedsAColumnThatMayBeNull() {
    assertRefused(() -> Table.of("n INT NOT NULL", "parser=kv", LENIENT), "grok.fields.n.on-error");
    assertRefused(
        () -> Table.of("n ARRAY<INT NOT NULL>", "parser=kv", LENIENT), "grok.fields.n.on-error");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '~',
      textBlock =
          """
      STRING; "a \\"b\\" \\x41"; a "b" A
      STRING; 'zo\\xC3\\xAB'; zoë
      STRING; a\\x22b; a"b
      STRING; "open; "open
      STRING; "; "
      STRING; "a\\"; "a"
      STRING; "a\\\\"; a\\
      STRING; "-"; NULL
      INT; "12"; 12
      INT; ""; NULL
      BYTES; \\x16\\xFC; [22, -4]
      ARRAY<STRING>; "a"; [a]
      """)
  void unquotes(String type, String text, String value) {
    assertThat(
            Table.of("v " + type, "regex=(?<v>.*)", "fields.v.unquote=true", "null-if=-").row(text))
        .isEqualTo(value);
  }

  @Test
  void eachOfSeveralSourcesIsUnquoted() {
    Table table =
        Table.of("v STRING", "dissect=%{a} %{b}", "fields.v.source=a,b", "fields.v.unquote=true");
    assertThat(table.row("'x' '" + "y".repeat(5000) + "'")).isEqualTo("x " + "y".repeat(5000));
  }

  @Test
  void aBrokenEscapeIsABadValueAlsoWhereTheColumnIsNotSelected() {
    Table table = Table.of("v STRING, _raw STRING", "regex=(?<v>.*)", "fields.v.unquote=true");
    assertThat(table.project(1).rows("\\xFC", "\\xZ1"))
        .hasSize(2)
        .allMatch(row -> row.startsWith("bad-value: column 'v'"));
  }

  @Test
  void aRejectKeepsTheFieldsThatWereSetBeforeItsFault() {
    Table table =
        Table.of(
            "id INT, n INT, other STRING, _unmatched_rows STRING",
            "parser=kv",
            "step.2.source=m",
            "step.2.regex=^(?<n>\\w+)$",
            "fields.id.keep-on-reject=true",
            "fields.n.keep-on-reject=true",
            "fields.n.default=0",
            "max-event-bytes=24");
    assertThat(table.rows("id=1 other=a m=!", "id=2 m=x", "id=x m=3", "id=4 m=" + "5".repeat(20)))
        .startsWith("1|NULL|NULL|id=1 other=a m=!", "2|NULL|NULL|id=2 m=x", "NULL|3|NULL|id=x m=3")
        .last()
        .asString()
        .startsWith("NULL|NULL|NULL|");
  }

  @Test
  void aKeptColumnIsNotTakenFromTheLastMatch() {
    Table table =
        Table.of(
            "w STRING, _unmatched_rows STRING",
            "regex=^(?<w>[a-z]+)$",
            "fields.w.keep-on-reject=true");
    assertThat(table.rows("a", "1")).containsExactly("a|NULL", "NULL|1");
  }

  @Test
  void aRowColumnIsKeptWholeOrInPart() {
    String columns = "pod ROW<name STRING, id INT>, n INT, _error STRING";
    String line = "pod.name=a pod.id=1 n=x";
    assertThat(
            Table.of(columns, "parser=kv", "fields.pod.keep-on-reject=true")
                .project(0)
                .rows(line, "n=x"))
        .containsExactly("(a|1)", "NULL");
    assertThat(
            Table.of(columns, "parser=kv", "fields.pod.id.keep-on-reject=true")
                .project(0)
                .row(line))
        .isEqualTo("(NULL|1)");
    assertRefused(
        () ->
            Table.of(
                "pod ROW<name STRING NOT NULL>", "parser=kv", "fields.pod.keep-on-reject=true"),
        "NOT NULL");
  }
}
