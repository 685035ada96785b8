package io.github.flinkgrok.regex;

import static io.github.flinkgrok.regex.Searches.describe;
import static io.github.flinkgrok.regex.Searches.offsets;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.regex.syntax.Tree;
import io.github.flinkgrok.testing.LogstashData;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The compiled code and the memoizing interpreter, each with the optimiser on and off. */
class EnginesAgreeTest {
  private record Engines(String source, Regex plainInterpreter, Map<String, Regex> others) {
    static Engines of(String source, Tree tree, Extent extent) {
      return new Engines(
          source,
          new Regex(tree, extent, false, false),
          Map.of(
              "optimised interpreter", new Regex(tree, extent, true, false),
              "plain code", new Regex(tree, extent, false, true),
              "optimised code", Regex.compile(tree, extent)));
    }

    /** Whether the text matches. */
    boolean agreeOn(String text, int from) {
      List<Integer> expected = offsets(plainInterpreter, text, from);
      if (expected == null) {
        assertThat(source).as("only a back-reference may reach the limit").contains("\\k");
        return false;
      }
      others.forEach(
          (name, regex) ->
              assertThat(offsets(regex, text, from))
                  .as(() -> name + ", from " + from + ": " + describe(source, text))
                  .isEqualTo(expected));
      return !expected.isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"GROK", "REGEX"})
  void onRandomRegexes(Dialect dialect) {
    RandomRegex random = new RandomRegex(1, dialect, false);
    int searches = 0;
    int matches = 0;
    for (int round = 0; round < 1200 * RandomRegex.FACTOR; round++) {
      String source = random.regex();
      Extent extent =
          round % 5 == 0 ? Extent.WHOLE : round % 5 == 1 ? Extent.PREFIX : Extent.ANYWHERE;
      Engines engines = Engines.of(source, Searches.tree(dialect, source), extent);
      for (int i = 0; i < 12; i++, searches++) {
        String skipped = i % 4 == 0 ? random.text() : "";
        matches += engines.agreeOn(skipped + random.text(), Searches.byteLength(skipped)) ? 1 : 0;
      }
    }
    assertThat(matches).isBetween(searches / 5, searches * 4 / 5);
  }

  @ParameterizedTest
  @EnumSource(names = {"GROK", "REGEX"})
  void searchesThatShareAMemoFindWhatSeparateOnesDo(Dialect dialect) {
    RandomRegex random = new RandomRegex(5, dialect, false);
    int laterMatches = 0;
    for (int round = 0; round < 1500 * RandomRegex.FACTOR; round++) {
      String source = random.regex();
      Tree tree = Searches.tree(dialect, source);
      Regex regex = new Regex(tree, Extent.ANYWHERE, round % 2 == 0, round % 8 == 0);
      Matcher shared = regex.matcher();
      Matcher separate = regex.matcher();
      for (int i = 0; i < 6; i++) {
        String text = random.text() + random.text();
        byte[] bytes = text.getBytes(UTF_8);
        Outcome outcome = shared.search(bytes, 0, bytes.length, 0);
        while (outcome == Outcome.MATCH && shared.start(0) < bytes.length) {
          int from = Searches.nextStart(shared, bytes);
          outcome = shared.searchAgain(bytes, 0, bytes.length, from);
          if (outcome != Outcome.LIMIT) {
            assertThat(outcome)
                .as(() -> describe(source, text))
                .isEqualTo(separate.search(bytes, 0, bytes.length, from));
          }
          if (outcome == Outcome.MATCH) {
            laterMatches++;
            assertThat(shared.offsets())
                .as(() -> describe(source, text))
                .isEqualTo(separate.offsets());
          }
        }
      }
    }
    assertThat(laterMatches).isGreaterThan(5_000);
  }

  @Test
  void onMutatedRealLines() throws IOException {
    RandomRegex random = new RandomRegex(2, Dialect.GROK, false);
    PatternLibrary library = LogstashData.library("legacy");
    Map<String, Engines> byPattern = new HashMap<>();
    int matches = 0;
    for (LogstashData.Case line : LogstashData.cases()) {
      if (line.library().equals("legacy")) {
        Engines engines =
            byPattern.computeIfAbsent(
                line.pattern(),
                source ->
                    Engines.of(
                        source,
                        ExpressionSpec.of(Dialect.GROK, source, library, Extent.ANYWHERE).tree(),
                        Extent.ANYWHERE));
        for (int i = 0; i < 5 * RandomRegex.FACTOR; i++) {
          matches += engines.agreeOn(random.mutate(line.text()), 0) ? 1 : 0;
        }
      }
    }
    assertThat(matches).isGreaterThan(200);
  }

  @Test
  void aPartialSearchFindsWhatTheWholeTextGives() {
    RandomRegex random = new RandomRegex(3, Dialect.REGEX, false);
    int earlyMatches = 0;
    for (int round = 0; round < 1000 * RandomRegex.FACTOR; round++) {
      String source = random.regex();
      Matcher matcher = Regex.compile(source, true).matcher();
      String seen = random.text();
      byte[] whole = (seen + random.text()).getBytes(UTF_8);
      Outcome early = matcher.searchPartial(whole, 0, Searches.byteLength(seen), 0);
      List<Integer> earlyMatch = List.of(matcher.start(0), matcher.end(0));
      int resumeAt = matcher.resumeAt();
      boolean matches = matcher.search(whole, 0, whole.length, 0) == Outcome.MATCH;
      if (early == Outcome.MATCH) {
        earlyMatches++;
        assertThat(matches).as(describe(source, seen)).isTrue();
        assertThat(List.of(matcher.start(0), matcher.end(0)))
            .as(describe(source, seen))
            .isEqualTo(earlyMatch);
      } else if (matches) {
        assertThat(matcher.start(0)).as(describe(source, seen)).isGreaterThanOrEqualTo(resumeAt);
      }
    }
    assertThat(earlyMatches).isGreaterThan(200);
  }

  @Test
  void bytesThatAreNotUtf8GiveOffsetsWithinTheText() {
    RandomRegex regexes = new RandomRegex(4, Dialect.GROK, false);
    Random random = new Random(4);
    for (int round = 0; round < 400 * RandomRegex.FACTOR; round++) {
      String source = regexes.regex();
      Tree tree = Searches.tree(Dialect.GROK, source);
      Matcher matcher = new Regex(tree, Extent.ANYWHERE, true, round % 2 == 0).matcher();
      for (int i = 0; i < 10; i++) {
        byte[] text = (regexes.text() + "é😀").getBytes(UTF_8);
        text[random.nextInt(text.length)] = (byte) random.nextInt(256);
        int end = random.nextInt(text.length + 1);
        if (matcher.search(text, 0, end, 0) == Outcome.MATCH) {
          for (int group = 0; group <= tree.groups().size(); group++) {
            assertThat(matcher.end(group)).as(source).isBetween(matcher.start(group), end);
          }
        }
      }
    }
  }
}
