package io.github.flinkgrok.parse;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.parse.convert.DiscardingSink;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BreakerFieldsTest {
  private static final String JSON = "breaker=json";

  /** Single quotes stand for JSON's double ones, in the event and in the row. */
  private static String row(Table table, String json) {
    return table.row(json.replace('\'', '"')).replace('"', '\'');
  }

  @Test
  void expressionsReadAFieldAndAddToTheOthers() {
    Table table = Table.of("pod STRING, ms INT", JSON, "source=message", "pattern=^took %{INT:ms}");
    assertThat(row(table, "{'pod':'a','Message':'took 12'}")).isEqualTo("a|12");
    assertThat(row(table, "{'pod':'a'}"))
        .isEqualTo("no-match: the event has no field 'message' to read");
  }

  @Test
  void aCaptureBindsIgnoringCaseUnlessTheBreakerHasTheExactName() {
    Table table =
        Table.of(
            "N INT, HOP ARRAY<INT>", JSON, "source=m", "pattern=%{INT:n} %{INT:hop} %{INT:hop}");
    assertThat(row(table, "{'m':'1 2 3'}")).isEqualTo("1|[2, 3]");
    assertThat(row(table, "{'m':'1 2 3','N':9}")).isEqualTo("9|[2, 3]");
  }

  @Test
  void overwriteReplacesTheBreakersFieldButKeepsItsArraysWhole() {
    String columns = "m ARRAY<STRING>, tags ARRAY<INT>";
    String event = "{'m':'x=1','tags':[1,2]}";
    String pattern = "pattern==%{INT:m}";
    assertThat(row(Table.of(columns, JSON, "source=m", pattern), event))
        .isEqualTo("[x=1, 1]|[1, 2]");
    assertThat(row(Table.of(columns, JSON, "source=m", pattern, "overwrite=true"), event))
        .isEqualTo("[1]|[1, 2]");
  }

  @Test
  void objectsAndArraysFillRowsArraysAndStrings() {
    Table table =
        Table.of("u ROW<id INT>, text STRING, a ARRAY<STRING>", JSON, "fields.text.source=a");
    assertThat(row(table, "{'u':{'id':1},'a':['x',{'b':2}]}"))
        .isEqualTo("(1)|['x',{'b':2}]|[x, {'b':2}]");
    assertThat(row(table, "{'A':[]}")).isEqualTo("NULL|[]|[]");
    assertThat(row(table, "{'a':{'b':2}}")).isEqualTo("NULL|{'b':2}|[{'b':2}]");
    assertThat(row(table, "{'a':null}")).isEqualTo("NULL|NULL|NULL");
    assertThat(row(Table.of("a INT", JSON), "{'a':{'b':2}}")).startsWith("bad-value");
  }

  @Test
  void derivedColumnsKeepTheBreakersFields() {
    Table table = Table.derived(JSON, "source=m", "pattern=%{INT:n:int}");
    assertThat(table.columns()).isEqualTo("n BIGINT, _fields MAP<STRING, STRING>");
    assertThat(row(table, "{'m':'x 1','u':{'id':2},'a':[3,4]}"))
        .isEqualTo("1|{m=x 1, u.id=2, a=[3,4]}");
    assertThat(Table.derived("breaker=csv").rows("a,b", "1,2")).containsExactly("{a=1, b=2}");
  }

  @Test
  void aNameThatAHeaderUsesAgainIsNumbered() {
    assertThat(Table.derived("breaker=csv").row("n,x,n, n\n1,2,3,4"))
        .isEqualTo("{n=1, x=2, n[1]=3, n[2]=4}");
    assertThat(Table.derived("breaker=csv", "breaker.column-names=n,n").row("1,2"))
        .isEqualTo("{n=1, n[1]=2}");
    assertThat(Table.derived("breaker=header").rows("#Fields: c-ip c.ip", "1 2", "- 3"))
        .containsExactly("{c_ip=1, c_ip[1]=2}", "{c_ip[1]=3}");
  }

  @Test
  void aNameThatTheBreakerMakesDoesNotHideOneThatTheHeaderHas() {
    Table table = Table.derived("breaker=csv");
    assertThat(table.row("n,n,n[1]\n1,2,3")).isEqualTo("{n=1, n[2]=2, n[1]=3}");
    assertThat(table.row("field_1,,x\n1,2,3")).isEqualTo("{field_1=1, field_1[1]=2, x=3}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          n INT;                   1|{n[1]=2}
          n INT, `N[1]` INT;       1|2|{}
          n ARRAY<INT>;            [1, 2]|{}
          N ARRAY<INT>;            [1, 2]|{}
          N ARRAY<INT>, `n[1]` INT; [1, 2]|2|{}
          """)
  void columnsTakeAHeadersNumberedNamesAsTheyDoAnExpressions(String columns, String row) {
    String all = columns + ", _fields MAP<STRING, STRING>";
    assertThat(Table.of(all, "breaker=csv").row("n,n\n1,2")).isEqualTo(row);
    assertThat(Table.of(all, "breaker=header").row("#Fields: n n\n1 2")).isEqualTo(row);
    assertThat(Table.of(all, "pattern=%{INT:n} %{INT:n}").row("1 2")).isEqualTo(row);
  }

  @Test
  void aNameOfManyNumbersIsAFieldLikeAnyOther() {
    Table table = Table.of("n ARRAY<INT>", "breaker=csv");
    assertThat(table.row("n,n" + "[1]".repeat(100_000) + "\n1,2")).isEqualTo("[1]");
  }

  @Test
  void theBreakersTimeFieldHoldsUnlessTheOptionsNameAnother() {
    String time = "_time TIMESTAMP_LTZ(0)";
    String event =
        "{'sent':'2020-01-01T00:00:00Z','at':1741170030,'seen':'on 2021-01-01 00:00:00'}";
    assertThat(row(Table.of(time, JSON, "breaker.time-field=at"), event))
        .isEqualTo("2025-03-05T10:20:30Z");
    assertThat(row(Table.of(time, JSON, "breaker.time-field=at", "time.source=seen"), event))
        .isEqualTo("2021-01-01T00:00:00Z");
    assertThat(row(Table.of(time, JSON, "breaker.time-field=none"), event)).isEqualTo("NULL");
  }

  @Test
  void theSubjectIsWhatWasReadEvenIfACaptureOverwroteIt() {
    Table table = Table.of("m INT", JSON, "source=m", "pattern==%{INT:m}", "overwrite=true");
    Parser parser = new Parser(table.plan());
    Event event = new Event();
    event.fields().add("m", "x=1");

    assertThat(parser.parse(event, DiscardingSink.INSTANCE)).isNull();
    assertThat(parser.steps().get(0).subject(event)).isEqualTo("x=1");
  }
}
