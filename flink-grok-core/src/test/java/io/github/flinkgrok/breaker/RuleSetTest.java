package io.github.flinkgrok.breaker;

import static io.github.flinkgrok.config.BreakerSpecs.spec;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.json.JsonMapper;
import io.github.flinkgrok.event.SpecException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleSetTest {
  private static final String RULES = "breaker.rules-path=src/test/resources/breakers.yml";

  @TempDir Path folder;

  @Test
  void theFirstRuleThatFitsTheStartServesTheWholeStream() {
    Output output = Output.of("INFO a\nmore of it x;\nWARN b", RULES);
    assertThat(output.texts()).containsExactly("INFO a\nmore of it x;", "WARN b");
    assertThat(output.items)
        .hasSize(2)
        .allMatch(item -> item.breaker().equals("Tests:levels"))
        .allMatch(item -> item.fields().equals(List.of("kind=app!", "version=2")));
    assertThat(Output.of("INFO x;b\n1;2", RULES).fields()).containsExactly("INFO x=1 b=2");
  }

  @Test
  void theFallbackJoinsIndentedLines() {
    Output output = Output.of("a\r\n b\r\nc\r\n" + "d".repeat(51_201), RULES);
    assertThat(output.texts()).hasSize(4).startsWith("a\n b", "c").endsWith("too-long!d");
    assertThat(output.items.get(0).breaker()).isEqualTo("fallback");
  }

  @Test
  void aRulesTimeSettingsTravelWithItsEvents() {
    Output.Item trail =
        Output.of("{\"Records\":[{\"eventTime\":\"t\",\"x\":1}],\"account\":7}", RULES)
            .items
            .get(0);
    assertThat(trail.fields()).containsExactly("eventTime=t", "account=7");
    assertThat(trail.timing().options())
        .containsEntry("time.source", "eventTime")
        .containsEntry("time.earliest", "-420weeks")
        .doesNotContainKeys("timezone", "time.anchor");

    Output local = new Output();
    Breaker breaker = spec(RULES).newBreaker("local.log");
    byte[] input = "at=05.03.2025 10:00\n05.03.2025 10:00\nat=05.03.2025 10:01".getBytes(UTF_8);
    breaker.feed(input, 0, input.length, local);
    breaker.finish(local);
    assertThat(local.offsets()).containsExactly(0L, 37L);
    assertThat(local.items.get(0).timing().options())
        .isEqualTo(
            Map.of(
                "time.anchor",
                "at=",
                "time.format",
                "%d.%m.%Y %H:%M",
                "timezone",
                "Europe/Berlin"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          true => true
          false || source == 'app.log' && !(_raw.endsWith("x")) => true
          false && false || true => true
          'app.log' !== source => false
          !source.includes(`.lo`) => false
          /^{[^]a[&&[]/.test(_raw) => true
          /^B$/im.test(_raw) => true
          /^b$/.test(_raw) => false
          /[/]|a{2}/.test(source) => false
          _raw.includes('\\nb') => true
          """)
  void conditionsMeanWhatTheyDoInJavaScript(String condition, boolean holds) throws IOException {
    Output output = Output.of("{ a[\nb", rules(Map.of("name", "r", "condition", condition)));
    assertThat(output.items.get(0).breaker()).isEqualTo(holds ? "set:r" : "fallback");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          condition => _raw.search(/x/) => 'search'
          condition => _raw.length > 3 => 'length'
          condition => !source == 'x' => '=='
          condition => (true => ends too early
          condition => /x/y.test(_raw) => flags
          type => aws_vpcflow => 'aws_vpcflow'
          eventBreakerRegex => /(\\n)/ => (?:
          maxEventBytes => lots => 'lots'
          timestampTimezone => Mars => 'Mars'
          timestamp => current => must be a map
          fields => a => must be a list
          """)
  void whatIsNotSupportedIsRefusedByName(String key, String value, String words)
      throws IOException {
    String rules = rules(Map.of("name", "r", key, value));
    assertThatThrownBy(() -> spec(rules))
        .isInstanceOf(SpecException.class)
        .hasMessageContainingAll("rules-path", "'set:r'", words);
  }

  @Test
  void badFilesAreRefused() throws IOException {
    assertRefused("deep", rules(Map.of("condition", "(".repeat(5000))));
    assertRefused(
        "Date.now()", rules(Map.of("fields", List.of(Map.of("name", "a", "value", "Date.now()")))));
    assertRefused("line 2", file("a:\n\trules: ["));
    assertRefused(
        "alias in line 4",
        file("a:\n  rules:\n  - eventBreakerRegex: &x /;/\n  - eventBreakerRegex: *x"));
    assertRefused("minRawLength", file("a: {minRawLength: many, rules: []}"));
    assertRefused("no rule set", file(""));
    assertRefused("list of 'rules'", file("a: 1"));
    assertRefused("absent.yml", "breaker.rules-path=" + folder.resolve("absent.yml"));
    assertRefused("nearest is 'Cloud'", RULES, "breaker.rule-sets=Clout");
    assertRefused("contradict", RULES, "breaker=line");
  }

  private static void assertRefused(String words, String... options) {
    assertThatThrownBy(() -> spec(options))
        .isInstanceOf(SpecException.class)
        .hasMessageContaining(words);
  }

  /** The option for a JSON export with one rule, saved with a byte-order mark. */
  private String rules(Map<String, Object> rule) throws IOException {
    return file(
        "\uFEFF"
            + new JsonMapper().writeValueAsString(Map.of("id", "set", "rules", List.of(rule))));
  }

  private String file(String text) throws IOException {
    return "breaker.rules-path=" + Files.writeString(folder.resolve("rules"), text);
  }
}
