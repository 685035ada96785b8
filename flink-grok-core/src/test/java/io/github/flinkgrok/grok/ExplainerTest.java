package io.github.flinkgrok.grok;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplainerTest {
  private static final String REQUEST =
      "192.0.2.1 - - [10/Oct/2026:13:55:01 +0000] \"GET / HTTP/1.1\"";

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ~ ",
      quoteCharacter = '`',
      textBlock =
          """
          n=%{INT:n} ~ é n=x ~ %{INT:n} fails at character 5: expected [0-9]+, found 'x'
          %{INT:n}; ~ 12x ~ ';' (character 9 of the expression) fails at character 3: expected ';', found 'x'
          %{DATA:a};%{INT} ~ a,1 ~ ';' (character 10 of the expression) fails at character 4: expected ';', found the end of the event
          %{DATA:a};%{INT} ~ a;b,1 ~ %{INT} fails at character 3: expected [0-9]+, found 'b,1'
          %{NOTSPACE:a} %{INT:b} ~ ab cdefghijk ~ %{INT:b} fails at character 4: expected [0-9]+, found 'cdefghijk'
          (?<id>a\\d)$ ~ a12 ~ the end of the event (character 11 of the expression) fails at character 3: expected the end of the event, found '2'
          ^(?<id>a\\d) ~ ab ~ the group id fails at character 2: expected \\d, found 'b'
          a(?!b) ~ ab ~ (?!b) (character 2 of the expression) fails at character 2: expected (?!b), found 'b'
          x%{GREEDYDATA}y|a b %{INT:n} ~ x a b c ~ %{INT:n} fails at character 7: expected [0-9]+, found 'c'
          """)
  void saysWhereAMissStops(String expression, String text, String summary) {
    assertThat(explain(Extent.ANYWHERE, text, expression).summary()).isEqualTo(summary);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ~ ",
      quoteCharacter = '`',
      textBlock =
          """
          200 5 "-" "Mozilla/5.0 (cut ~ %{QUOTEDSTRING:agent}
          200 5 ~ %{COMBINEDAPACHELOG}
          OK 5 "-" "curl" ~ %{NUMBER:response}
          200 5 - "curl" ~ %{QUOTEDSTRING:referrer}
          """)
  void namesTheTokenInsideADefinition(String rest, String token) {
    Explanation.Miss miss =
        (Explanation.Miss) explain(Extent.ANYWHERE, REQUEST + " " + rest, "%{COMBINEDAPACHELOG}");
    assertThat(miss.token()).isEqualTo(token);
    assertThat(miss.marks()).contains(new Explanation.Mark("clientip", 0, 9));
  }

  @Test
  void ofAListTheNearestIsExplained() {
    Explanation miss =
        explain(Extent.ANYWHERE, "b 1 x", "^a %{GREEDYDATA}!", "^b %{INT} %{INT:n}", "^b x");
    assertThat(miss.expression()).isEqualTo(2);
    assertThat(miss.summary()).startsWith("%{INT:n} fails at character 5");
  }

  @Test
  void aFullMatchFailsAtWhatIsLeftOver() {
    assertThat(explain(Extent.WHOLE, "12 ms", "%{INT:n}").summary())
        .endsWith("fails at character 3: expected the end of the event, found ' ms'");
  }

  @Test
  void aHitMarksItsFields() {
    assertThat(explain(Extent.ANYWHERE, "é 12 \u001B", "^x", "%{INT:n} %{GREEDYDATA:rest}"))
        .isEqualTo(
            new Explanation.Hit(
                2,
                List.of(new Explanation.Mark("n", 2, 4), new Explanation.Mark("rest", 5, 6)),
                "n = '12', rest = '\\u001b'"));
  }

  @Test
  void everyBuiltInPatternCanExplain() {
    for (String name : PatternLibrary.builtIn().definitions().keySet()) {
      assertThat(explain(Extent.WHOLE, "\u0001?", "%{" + name + "}").expression()).isOne();
    }
  }

  private static Explanation explain(Extent extent, String text, String... expressions) {
    return new Explainer(
            Stream.of(expressions)
                .map(
                    each -> ExpressionSpec.of(Dialect.GROK, each, PatternLibrary.builtIn(), extent))
                .toList())
        .explain(text);
  }
}
