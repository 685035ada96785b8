package io.github.flinkgrok.breaker;

import static io.github.flinkgrok.config.BreakerSpecs.spec;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.json.JsonMapper;
import io.github.flinkgrok.breaker.Output.Item;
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
          sourcetype == 'web' || sourcetype.startsWith('w') || __outputMode => false
          sourcetype != 'web' && index === undefined => true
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
          type => gcp_flow => 'gcp_flow'
          maxEventByte => 9 => nearest is 'maxEventBytes'
          shouldUseDataRaw => true => 'shouldUseDataRaw'
          disabled => perhaps => not true or false
          parserEnabled => true => needs 'fields'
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
  void conditionsSeeTheFieldsThatTheUserGives() throws IOException {
    String rules = rules(Map.of("name", "r", "condition", "sourcetype=='a:b' && n > 1"));
    assertThat(Output.of("x", rules, "breaker.rule-fields=sourcetype=a:b, n=2").each(Item::breaker))
        .containsExactly("set:r");
    assertRefused("rule-fields", rules, "breaker.rule-fields=sourcetype");
    assertRefused("comes from the stream", rules, "breaker.rule-fields=source=x");
    assertRefused("rules-path", "breaker.rule-fields=a=b");
  }

  @Test
  void aConditionThatReachesTheMatchersLimitRejectsTheStream() throws IOException {
    String costly = "/^(a*)(a*)(a*)(a*)(a*)(a*)\\1\\2\\3\\4\\5\\6b/.test(_raw)";
    String line = "a".repeat(200) + "cb";
    Output output = Output.of(line + "\nnext", rules(Map.of("name", "r", "condition", costly)));
    assertThat(output.texts()).containsExactly("match-limit!" + line, "match-limit!next");
    assertThat(output.firstError()).contains("'set:r'");
  }

  @Test
  void cloudTrailGivesOneEventPerRecord() throws IOException {
    String trail = "{\"Records\":[{\"eventTime\":\"t\",\"a\":{\"b\":1}},\n{\"eventTime\":\"u\"}]}";
    Output output = Output.of(trail, rules(Map.of("type", "aws_cloudtrail")));
    assertThat(output.fields()).containsExactly("eventTime=t a.b=1", "eventTime=u");
    assertThat(output.items.get(0).timing().options()).containsEntry("time.source", "eventTime");

    String anchored = rules(Map.of("type", "aws_cloudtrail", "timestampAnchorRegex", "/at=/"));
    assertThat(Output.of(trail, anchored).items.get(0).timing().options())
        .isEqualTo(Map.of("time.anchor", "at="));
  }

  @Test
  void aFlowLogsHeaderNamesItsFields() throws IOException {
    String rules = rules(Map.of("type", "aws_vpcflow"));
    Output output =
        Output.of(
            """
            version account-id srcaddr start log-status
            2 123456789010 192.0.2.1 1772456400 OK
            2 123456789010 - 1772456460 NODATA
            flow-direction interface_id
            ingress eni-0a
            """,
            rules);
    assertThat(output.fields())
        .containsExactly(
            "version=2 account_id=123456789010 srcaddr=192.0.2.1 start=1772456400 log_status=OK",
            "version=2 account_id=123456789010 start=1772456460 log_status=NODATA",
            "flow_direction=ingress interface_id=eni-0a");
    assertThat(output.items.get(0).timing().options()).containsEntry("time.source", "start");
    assertThat(Output.of("2 123456789010 OK", rules).firstError()).contains("names the fields");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          parser: {type: kvp, keep: [], fields: [x]} => 5 PM a=1,b-c="x, y" d=2 => a=1 b-c=x, y d=2
          parser: {type: kvp, cleanFields: true, dstField: p} => a.b-c=1 => p.a_b_c=1
          parser: {type: kvp}, fields: [{name: a, value: 7}] => a=1 b=2 => b=2 a=7
          parser: {type: kvp} => no pairs => ~~
          parser: {type: kvp} => a="open => malformed!a="open
          parser: {type: json} => {"a":{"b":1}} => a.b=1
          parser: {type: json}, type: json => {"a":[1,2]} => a=1 a=2
          parser: {type: json, dstField: p}, type: json => {"a":1} => p.a=1 a=1
          parser: {fields: [a, b, c]} => -,"x,""y""\" => a=- b=x,"y"
          parser: {type: delim, delimChar: '|', fields: [a, b]} => -|x\\|y|z => b=x|y column3=z
          parser: {type: elff, fields: [a, b, c]} => 1 - "x y" => a=1 c=x y
          """)
  void aRulesParserGivesFields(String keys, String line, String fields) throws IOException {
    String rules = file("set: {rules: [{parserEnabled: true, " + keys + "}]}");
    assertThat(spec(rules).givesFields()).isTrue();
    assertThat(Output.of(line, rules).fields()).containsExactly(fields);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '~',
      textBlock =
          """
          {type: grok, pattern: x} => 'grok'
          {type: kvp, mode: reserialize} => 'reserialize'
          {type: kvp, srcField: message} => 'message'
          {type: kvp, remove: ['*']} => 'remove'
          {type: kvp, allowedKeyChars: [' ']} => 'allowedKeyChars'
          {type: json, dstfield: a} => 'dstField'
          {type: delim, delimChar: '||', fields: [a]} => '||'
          """)
  void aParsersKeyThatIsNotSupportedIsRefusedUnlessTheParserIsOff(String parser, String words)
      throws IOException {
    String rule = "set: {rules: [{parserEnabled: %s, parser: %s}]}";
    assertRefused(words, file(rule.formatted(true, parser)));
    assertThat(spec(file(rule.formatted(false, parser))).givesFields()).isFalse();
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
    assertRefused("'index'", file("a: {rules: [{index: 2}, {index: 1}]}"));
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
