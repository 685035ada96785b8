package io.github.flinkgrok.parse;

import static io.github.flinkgrok.parse.Table.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.testing.SharedData;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DissectTest {
  private static final String MAP = "_fields MAP<STRING, STRING>";

  @Test
  void passesTheTestsOfTheSpecification() throws IOException {
    ObjectMapper json = new ObjectMapper();
    JsonNode tests = json.readTree(SharedData.path("data/dissect/tests.json").toFile());
    assertThat(tests).hasSize(31);
    for (JsonNode test : tests) {
      Map<String, String> fields =
          fields(test.get("tok").asText(), test.get("append").asText(), test.get("msg").asText());
      assertThat(json.<JsonNode>valueToTree(fields))
          .as(test.get("name").asText())
          .isEqualTo(test.get("expected"));
    }
  }

  /** Null if the expression is refused or misses. */
  private static @Nullable Map<String, String> fields(
      String expression, String separator, String text) {
    Table table;
    try {
      table =
          Table.of(
              MAP,
              "breaker=none",
              "dissect=" + expression,
              "dissect.append-separator=" + separator);
    } catch (SpecException e) {
      return null;
    }
    if (!(table.run(new Parser(table.plan()), text.getBytes(UTF_8)).get(0)
        instanceof RowData row)) {
      return null;
    }
    MapData map = row.getMap(0);
    Map<String, String> fields = new HashMap<>();
    for (int i = 0; i < map.size(); i++) {
      fields.put(map.keyArray().getString(i).toString(), map.valueArray().getString(i).toString());
    }
    return fields;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      %{a}::%{b}; x:y:::z::w; {a=x:y, b=:z::w}
      %{a->}ab%{b}; 1ababab2ab; {a=1, b=2ab}
      %{a->} [%{b}]; x y   [z]; {a=x y, b=z}
          %{?k}=%{&k}; web-app=1; {web-app=1}
      %{[src][ip]} %{a} %{a}; 1 2 3; {src.ip=1, a=2, a[1]=3}
      .%{a}*; .x*; {a=x}
      [%{a}]; x[1]; no-match: the expression does not match
      """)
  void aKeyEndsAtTheFirstDelimiter(String expression, String text, String row) {
    assertThat(Table.of(MAP, "dissect=" + expression).row(text)).isEqualTo(row);
  }

  @Test
  void derivesOneColumnForAppendedParts() {
    Table table = Table.derived("dissect=%{at} %{level} %{+at} %{}", "prefix=x_");
    assertThat(table.columns()).isEqualTo("x_at STRING, x_level STRING");
    assertThat(table.rows("1 INFO 2 a", "3 WARN 4 b")).containsExactly("12|INFO", "34|WARN");
  }

  @Test
  void aLongRunOfPaddingIsNoLimit() {
    assertThat(Table.of("b STRING", "dissect=%{a->} [%{b}]").row(" ".repeat(500_000) + "x [y]"))
        .isEqualTo("y");
  }

  @Test
  void fullMatchAllowsNothingAfterTheLastDelimiter() {
    assertThat(Table.of("a INT", "dissect=%{a};", "full-match=true").rows("1;", "1;2"))
        .containsExactly("1", "no-match: the expression does not match");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
      %{a}%{b}; delimiter
      %{a} %{b; lacks its }
      %{a/2} x; no dissect key
      %{+}; no dissect key
      %{*a} %{b}; %{&a}
      text; needs a key
      """)
  void refusesABadExpressionWithItsKey(String expression, String hint) {
    assertRefused(() -> Table.spec("step.2.dissect=" + expression), "'grok.step.2.dissect'", hint);
  }
}
