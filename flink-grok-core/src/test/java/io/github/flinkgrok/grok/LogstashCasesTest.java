package io.github.flinkgrok.grok;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import io.github.flinkgrok.regex.Matcher;
import io.github.flinkgrok.regex.Outcome;
import io.github.flinkgrok.testing.LogstashData;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LogstashCasesTest {
  @ParameterizedTest
  @ValueSource(strings = {"legacy", "ecs-v1"})
  void everyPatternCompilesAndRuns(String folder) throws IOException {
    PatternLibrary library = LogstashData.library(folder);
    assertThat(library.definitions()).hasSizeGreaterThan(300);
    byte[] text = "some line".getBytes(UTF_8);
    for (String name : library.definitions().keySet()) {
      Matcher matcher = compile("%{" + name + "}", library).matcher();
      assertThat(matcher.search(text, 0, text.length, 0))
          .as(name)
          .isIn(Outcome.MATCH, Outcome.NO_MATCH);
      assertThat(matcher.handOvers()).as(name).isZero();
    }
  }

  @Test
  void everyLineGivesTheRecordedCaptures() throws IOException {
    Map<String, PatternLibrary> libraries =
        Map.of("legacy", LogstashData.library("legacy"), "ecs-v1", LogstashData.library("ecs-v1"));
    Map<String, Expression> expressions = new HashMap<>();
    List<LogstashData.Case> cases = LogstashData.cases();
    assertThat(cases).hasSize(455);
    for (LogstashData.Case line : cases) {
      Expression expression =
          expressions.computeIfAbsent(
              line.library() + line.pattern(),
              key -> compile(line.pattern(), libraries.get(line.library())));
      List<List<String>> captures = captures(expression, line.text());
      if (line.captures() == null) {
        assertThat(captures).as("%s", line).isNull();
      } else {
        assertThat(captures)
            .as("%s", line)
            .containsExactlyInAnyOrderElementsOf(
                line.captures().stream()
                    .map(
                        pair ->
                            List.of(
                                pair.get(0).replace("][", ".").replaceAll("[\\[\\]]", ""),
                                pair.get(1)))
                    .toList());
      }
    }
  }

  private static Expression compile(String pattern, PatternLibrary library) {
    return ExpressionSpec.of(Dialect.GROK, pattern, library, Extent.ANYWHERE).compile();
  }

  private static List<List<String>> captures(Expression expression, String line) {
    byte[] text = line.getBytes(UTF_8);
    Matcher matcher = expression.matcher();
    if (matcher.search(text, 0, text.length, 0) == Outcome.NO_MATCH) {
      return null;
    }
    List<List<String>> captures = new ArrayList<>();
    for (Capture capture : expression.captures()) {
      int group = capture.group(matcher);
      if (group >= 0 && matcher.end(group) > matcher.start(group)) {
        int length = matcher.end(group) - matcher.start(group);
        captures.add(
            List.of(capture.baseName(), new String(text, matcher.start(group), length, UTF_8)));
      }
    }
    return captures;
  }
}
