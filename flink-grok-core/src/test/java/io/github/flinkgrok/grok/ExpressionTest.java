package io.github.flinkgrok.grok;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import io.github.flinkgrok.regex.Matcher;
import io.github.flinkgrok.regex.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionTest {
  private static final PatternLibrary LIBRARY =
      PatternLibrary.builtIn()
          .withFile(
              "extra",
              "\uFEFF# comment\r\n\r\n  PAIR\t%{WORD:k}=%{BROKEN}\r\nBROKEN (a\r\nSPACED a \r\n")
          .withDefinitions(Map.of("PING", "a%{PONG}", "PONG", "b%{PING}", "YEAR", "y"));

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ~ ",
      textBlock =
          """
          %{INT} %{INT:n} %{INT:m:int} %{INT:o:} ~ 1 2 3 4 ~ {n=2, m=3, o=4}
          %{ID:id::T-\\d{2}} %{ID:again} ~ T-12 T-34 ~ {id=T-12, again=T-34}
          %{ID:id=[}:=]+\\}} %{:other:string:a|b} ~ }:=} b ~ {id=}:=}, other=b}
          %{YEAR:shadowed} ~ 2020 y ~ {shadowed=y}
          %{SPACED:s}b ~ a b ~ {s=a }
          (?i)%{DAY:d} ~ MONDAY ~ {d=MONDAY}
          %{WORD:c}-%{WORD:c}-%{WORD:c} ~ a-b-c ~ {c=a, c[1]=b, c[2]=c}
          (?:a%{INT:n}|b%{INT:n},%{INT:n}) %{INT:n} ~ a1 2 ~ {n=1, n[1]=null, n[2]=2}
          (?:a%{INT:n}|b%{INT:n})+ ~ b1a2 ~ {n=2}
          %{WORD:[a][b]} (?<[c]>x) (?<d.e-f>y) ~ w x y ~ {a.b=w, c=x, d.e-f=y}
          (x)(?<empty>z?)(?<absent>z)? ~ x ~ {empty=, absent=null}
          """)
  void givesFields(String source, String line, String expected) {
    Expression expression = spec(source).compile();
    byte[] text = line.getBytes(UTF_8);
    Matcher matcher = expression.matcher();
    assertThat(matcher.search(text, 0, text.length, 0)).isEqualTo(Outcome.MATCH);
    Map<String, String> fields = new LinkedHashMap<>();
    for (Capture capture : expression.captures()) {
      int group = capture.group(matcher);
      fields.put(
          capture.name(),
          group < 0 ? null : line.substring(matcher.start(group), matcher.end(group)));
    }
    assertThat(fields).hasToString(expected);
  }

  @Test
  void theManualsExamplesGiveTheirFields() throws IOException {
    List<String[]> examples =
        Files.readAllLines(Path.of(System.getProperty("project.root"), "docs/expressions.md"))
            .stream()
            .map(line -> line.split(" \\| `|` \\| `|` \\|$", -1))
            .filter(cells -> cells.length == 5 && cells[3].contains("="))
            .toList();
    assertThat(examples).hasSize(9);
    examples.forEach(
        cells -> givesFields(cells[1].replace("\\|", "|"), cells[2], "{" + cells[3] + "}"));
  }

  @Test
  void tokensGiveTypes() {
    Expression expression =
        spec("%{INT:a:int} %{INT:b:float} (?<c:long>1) %{INT:d} (?:%{INT:e:int}|%{INT:e:date})")
            .compile();
    assertThat(expression.captures().subList(0, 4))
        .extracting(Capture::type)
        .containsExactly(TokenType.BIGINT, TokenType.DOUBLE, TokenType.BIGINT, null);
    assertThat(expression.captures())
        .extracting(Capture::hasConflictingTypes)
        .containsExactly(false, false, false, false, true);
  }

  @Test
  void anErrorShowsTheChainOfDefinitions() {
    assertThatThrownBy(() -> spec("at %{PAIR}"))
        .hasMessage(
            """
            This group is never closed. Write \\( for the character.
            at character 1 of pattern BROKEN (extra, line 4):
              (a
              ^
            reached from character 11 of pattern PAIR (extra, line 3):
              %{WORD:k}=%{BROKEN}
                        ^
            reached from character 4 of the expression:
              at %{PAIR}
                 ^\
            """);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ~ ",
      textBlock =
          """
          %{LOGLEVLE:x} ~ The nearest names are: LOGLEVEL
          %{loglevel:x} ~ The nearest names are: LOGLEVEL
          %{PING} ~ PING -> PONG -> PING
          %{A:a=x%{A}} ~ A -> A
          %{INT:n:integer} ~ int, long, float, double, boolean, string, date, time and timestamp
          (?<n:integer>1) ~ Unknown type 'integer'
          %{INT:a %{INT:b} ~ is its } missing
          %{INT ~ is its } missing
          """)
  void refuses(String source, String words) {
    assertThatThrownBy(() -> spec(source))
        .isInstanceOf(SpecException.class)
        .hasMessageContaining(words);
  }

  @Test
  void aBadLineOfAPatternFileIsNamed() {
    assertThatThrownBy(() -> PatternLibrary.EMPTY.withFile("mine", "A a\nB=b\n"))
        .hasMessageStartingWith("mine, line 2: expected a name");
  }

  @Test
  void aSpecCarriesOnlyTheDefinitionsThatItUses() {
    assertThat(spec("%{USER}").definitions()).containsOnlyKeys("USER", "USERNAME");
  }

  private static ExpressionSpec spec(String source) {
    return ExpressionSpec.of(Dialect.GROK, source, LIBRARY, Extent.ANYWHERE);
  }
}
