package io.github.flinkgrok.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkgrok.breaker.rules.ConditionMatcher;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.regex.Outcome;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Random;
import org.apache.flink.util.InstantiationUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsExpressionTest {
  private static final Map<String, String> FIELDS =
      Map.of(
          "app", "sshd",
          "same", "sshd",
          "status", "404",
          "empty", "",
          "ok", "true",
          "user.id", "9007199254740993",
          "x-y z", "é😀 b",
          "length", " 1.50e1 ");

  private static Outcome test(String condition, Map<String, String> fields) {
    ConditionMatcher matcher = new ConditionMatcher(JsExpression.filter(condition));
    for (int i = 0; i < matcher.fields().size(); i++) {
      String value = fields.get(matcher.fields().get(i));
      // A test that read outside its value, or an earlier event's value, would see the digits.
      byte[] bytes = ("1" + value + "2").getBytes(UTF_8);
      matcher.set(i, bytes, 1, bytes.length - 1);
      if (value == null) {
        matcher.unset(i);
      }
    }
    return matcher.test();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "app == 'sshd' && \"sshd\" === app && app != 'ssh' && app !== `sshd2`",
        "app && !empty && !absent && !!status",
        "absent == null && absent === undefined && empty != null && null != app",
        "absent != 'x' && absent != '' && absent != 0 && empty == ''",
        "app == same && app != status && absent == gone && absent != empty",
        "ok == true && ok != false",
        "status >= 400 && status < 500 && status == 404.0 && status > 99 && status != 40",
        "500 > status && 404 <= status && -1<status && status>-1",
        "status < '99' && app >= 'ssh' && !(absent < 'z')",
        "!(app < 1) && !(app >= 1) && !(empty <= 0) && !(absent <= 0) && app != 0",
        "user.id > 9007199254740992 && user['id'] == __e['user.id'] && __e.user.id",
        "length == 15",
        "__e['x-y z'].indexOf('b') == 4 && app.indexOf('s') === 0 && app.indexOf('d') > -1",
        "app.indexOf('x') == -1 && absent.indexOf('u') < 0 && absent.indexOf('') < 0",
        "['cron', 'sshd'].includes(app) && [404, 500].includes(status) && ![].includes(app)",
        "!['ssh', ''].includes(app) && ![''].includes(absent)",
        "app.startsWith('ss') && app.endsWith('hd') && app.includes('sh') && app.includes('')",
        "!app.endsWith('1sshd') && !app.startsWith('sshd2') && !app.includes('d2')",
        "/^ssh.$/.test(app) && /^$/.test(empty) && !/.*/.test(absent) && !absent.includes('')",
        "app.match(/^S/i) && app.match('h.$') && !app.match('/ssh/') && !absent.match(/.*/)",
        "false && false || true"
      })
  void holds(String condition) {
    assertThat(test(condition, FIELDS)).isEqualTo(Outcome.MATCH);
    assertThat(test("!(" + condition + ")", FIELDS)).isEqualTo(Outcome.NO_MATCH);
  }

  @Test
  void ordersNumbersAsBigDecimalDoes() {
    Random random = new Random(5);
    for (int run = 0; run < 2000; run++) {
      String value = number(random);
      String constant = number(random);
      int order = new BigDecimal(value).compareTo(new BigDecimal(constant));
      String condition = "(n < %1$s) && %2$s || n == %1$s && %3$s || n > %1$s && %4$s";
      assertThat(
              test(
                  condition.formatted(constant, order < 0, order == 0, order > 0),
                  Map.of("n", value)))
          .as("%s against %s", value, constant)
          .isEqualTo(Outcome.MATCH);
    }
    for (String text : new String[] {"-", ".", "1e", "1e+", "1 2", "1.2.3", "0x1", "NaN"}) {
      assertThat(test("n < 5 || n >= 5", Map.of("n", text))).as(text).isEqualTo(Outcome.NO_MATCH);
    }
  }

  private static String number(Random random) {
    return (random.nextInt(3) == 0 ? "-" : "")
        + Integer.toBinaryString(random.nextInt(6))
        + (random.nextBoolean()
            ? ""
            : "." + Integer.toBinaryString(random.nextInt(8, 16)).substring(1))
        + (random.nextBoolean() ? "" : "e" + random.nextInt(-2, 3));
  }

  @Test
  void aRegexThatReachesTheLimitGivesNoAnswerUnlessAnotherPartDoes() {
    Map<String, String> fields = Map.of("a", "a".repeat(200) + "cb");
    String costly = "/^(a*)(a*)(a*)(a*)(a*)(a*)\\1\\2\\3\\4\\5\\6b/.test(a)";
    assertThat(test("!" + costly + " && a", fields)).isEqualTo(Outcome.LIMIT);
    assertThat(test(costly + " || a", fields)).isEqualTo(Outcome.MATCH);
  }

  @Test
  void listsItsFieldsAndSurvivesSerialization() throws Exception {
    var condition =
        JsExpression.filter("a.b > 1 || !/x/.test(_raw) && [1].includes(c) || a.b == d");
    assertThat(condition.fields()).containsExactly("a.b", "_raw", "c", "d");
    assertThat(InstantiationUtil.clone(condition)).isEqualTo(condition);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"a", "größe", "a.length", "true", "__e", "", "'\"\\\n\u2028", "a[1]", "1"})
  void anyNameCanBeWritten(String name) {
    assertThat(JsExpression.filter(JsExpression.field(name)).fields()).containsExactly(name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "~>",
      quoteCharacter = '`',
      textBlock =
          """
          a = 'x'               ~> uses '='
          a-b == 1              ~> uses '-'
          !a == 'x'             ~> uses '=='
          !a.indexOf('x') > 0   ~> uses 'indexOf'
          a.indexOf('x')        ~> ends too early
          a < b                 ~> uses 'b'
          a < null              ~> uses 'null'
          1 < a < 3             ~> uses '<'
          a > 0x10              ~> uses '0x10'
          a.length > 3          ~> uses 'length'
          a.toLowerCase() == '' ~> uses 'toLowerCase'
          typeof a == 'string'  ~> uses 'typeof'
          [a].includes(b)       ~> uses 'a'
          a[0] == 'x'           ~> uses '0'
          a == 'x               ~> uses '''
          a &&                  ~> ends too early
          ``                    ~> ends too early
          """)
  void refusesTheRestByName(String condition, String words) {
    assertThatThrownBy(() -> JsExpression.filter(condition))
        .isInstanceOf(SpecException.class)
        .hasMessageContaining(words);
  }

  @Test
  void hasLimits() {
    assertThat(test("(".repeat(49) + "app" + ")".repeat(49), FIELDS)).isEqualTo(Outcome.MATCH);
    assertThatThrownBy(() -> JsExpression.filter("!".repeat(50) + "a"))
        .hasMessageContaining("more than 50 deep");
    assertThatThrownBy(() -> JsExpression.filter("a||".repeat(3400) + "a"))
        .hasMessageContaining("10000 characters");
  }
}
