package io.github.flinkgrok.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.testing.LayeredLog;
import io.github.flinkgrok.testing.SharedData;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExplainCommandTest {
  @Test
  void namesTheStepOfEachCountAndReject() {
    List<String> args = new ArrayList<>(List.of("explain", "--columns", LayeredLog.COLUMNS));
    LayeredLog.OPTIONS.forEach((key, value) -> args.add("-D" + key + "=" + value));

    assertThat(Run.of(String.join("\n", LayeredLog.LINES), args.toArray(String[]::new)).out())
        .contains(
            "Step 2: 1 in rows, 1 missed, 4 skipped",
            "Step 10: 1 in rows, 4 missed, 0 skipped",
            "1 reject: no-match in step 2 at 'f'",
            "Step 2 reads message:\n  stopping\n");
  }

  @Test
  void theCutOffLineOfTheAccessLogFailsAtItsAgent() {
    String log = SharedData.path("data/access/access.log").toString();
    assertThat(Run.of("", "explain", "--pattern", "%{COMBINEDAPACHELOG}", log).lines())
        .contains(
            "10,000 events: 9,999 parsed (99.99%), 1 rejected",
            "  9,999 by expression 1: %{COMBINEDAPACHELOG}",
            "1 reject: no-match at %{QUOTEDSTRING:agent}");
  }

  @Test
  void oneLineIsShownWithItsFieldsValuesAndTypes() {
    assertThat(
            Run.of(
                    "日本 192.0.2.7 sent 51200",
                    "explain",
                    "--pattern",
                    "%{IP:client} sent %{INT:n:int}")
                .out())
        .isEqualTo(
            """
            A row, from standard input, line 1, byte 0
              日本 192.0.2.7 sent 51200
                   [client-]      [n--]
              client  STRING  "192.0.2.7"
              n       BIGINT  51200
            """);
  }

  @Test
  void rejectsAreGroupedByCauseAndTheLargestGroupIsFirst() {
    Run run =
        Run.of(
            "a 1\nb 2\na x\na 99999999999\nb 88888888888\n",
            "explain",
            "--pattern",
            "^a %{INT:n}",
            "-D",
            "grok.pattern.2=^b %{INT:n}",
            "--columns",
            "n INT");
    assertThat(run.lines())
        .containsSubsequence(
            "5 events: 2 parsed (40.00%), 3 rejected",
            "  1 by expression 1: ^a %{INT:n}",
            "  1 by expression 2: ^b %{INT:n}",
            "2 rejects: bad-value in column 'n'",
            "  The first is from standard input, line 4, byte 12",
            "1 reject: no-match at %{INT:n} of expression 1",
            "  Expected [0-9]+, found 'x',");
  }

  @Test
  void theFieldThatTheExpressionReadsIsExplained() {
    Run run =
        Run.of(
            "{\"m\":\"took long\"}\n{\"m\":\n{}\n",
            "explain",
            "--pattern",
            "took %{INT:n}",
            "-D",
            "grok.breaker=json",
            "-D",
            "grok.source=m");
    assertThat(run.status()).isOne();
    assertThat(run.out())
        .contains("  took long\n       ^\n", "1 reject: malformed", "has no field 'm'");
  }

  @Test
  void controlCharactersAreSpelledOutAndALongLineIsCutAroundTheFailure() {
    String line = "x".repeat(5000) + "\u001B[31m" + "y".repeat(5000);
    String out = Run.of(line, "explain", "--regex", "^(x+)$").out();
    assertThat(out).doesNotContain("\u001B").contains("  ...xxx", "x\\u001b[31myyy", "y...\n");
    assertThat(out.length()).isLessThan(2000);
  }

  @Test
  void aCombiningAccentTakesNoRoomInTheMarks() {
    assertThat(Run.of("Zoe\u0308 x", "explain", "--pattern", "%{NOTSPACE:a} %{INT:n}").out())
        .contains("\n  [a] ^\n");
  }
}
