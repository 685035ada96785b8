package io.github.flinkgrok.regex;

import static io.github.flinkgrok.regex.Searches.byteLength;
import static io.github.flinkgrok.regex.Searches.describe;
import static io.github.flinkgrok.regex.Searches.offsets;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.testing.LogstashData;
import io.github.flinkgrok.testing.SharedData;
import io.github.flinkgrok.testing.TextExpansion;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jcodings.specific.UTF8Encoding;
import org.joni.Option;
import org.joni.Region;
import org.joni.Syntax;
import org.joni.WarnCallback;
import org.junit.jupiter.api.Test;

/** Grok against Joni, which Logstash runs on, and regexes against {@code java.util.regex}. */
class OraclesTest {
  private record Pair(String source, Regex ours, Function<String, List<Integer>> oracle) {
    /** Whether the text matches. */
    boolean agreeOn(String text) {
      List<Integer> expected = oracle.apply(text);
      assertThat(offsets(ours, text, 0)).as(() -> describe(source, text)).isEqualTo(expected);
      return !expected.isEmpty();
    }
  }

  @Test
  void randomGrokGivesWhatJoniGives() {
    RandomRegex random = new RandomRegex(5, Dialect.GROK, true);
    int matches = 0;
    for (int round = 0; round < 2000 * RandomRegex.FACTOR; round++) {
      // Joni's optimiser crashes on some literals of four bytes.
      String source = random.regex().replace("😀", "€");
      Pair pair = new Pair(source, Searches.compile(Dialect.GROK, source), joni(source));
      for (int i = 0; i < 12; i++) {
        matches += pair.agreeOn(random.text()) ? 1 : 0;
      }
    }
    assertThat(matches).isGreaterThan(5000);
  }

  @Test
  void randomRegexesGiveWhatTheJdkGives() {
    RandomRegex random = new RandomRegex(6, Dialect.REGEX, true);
    int matches = 0;
    for (int round = 0; round < 2000 * RandomRegex.FACTOR; round++) {
      String source = random.regex();
      Pair pair = new Pair(source, Searches.compile(Dialect.REGEX, source), jdk(source));
      for (int i = 0; i < 12; i++) {
        // The JDK also tries to start a match between the two halves of a surrogate pair.
        String text = random.text().replace("😀", "€");
        // From Java 19 on, its \b knows only ASCII.
        if (Runtime.version().feature() < 19 || !source.matches("(?s).*\\\\[bB].*")) {
          matches += pair.agreeOn(text) ? 1 : 0;
        }
      }
    }
    assertThat(matches).isGreaterThan(4000);
  }

  @Test
  void mutatedLogstashLinesGiveWhatJoniGives() throws IOException {
    RandomRegex random = new RandomRegex(7, Dialect.GROK, true);
    Map<String, PatternLibrary> libraries =
        Map.of("legacy", LogstashData.library("legacy"), "ecs-v1", LogstashData.library("ecs-v1"));
    Map<String, Pair> pairs = new HashMap<>();
    int matches = 0;
    for (LogstashData.Case line : LogstashData.cases()) {
      PatternLibrary library = libraries.get(line.library());
      String source = line.pattern();
      Pair pair =
          pairs.computeIfAbsent(
              line.library() + source,
              key ->
                  new Pair(
                      key,
                      Regex.compile(
                          ExpressionSpec.of(Dialect.GROK, source, library, Extent.ANYWHERE).tree(),
                          Extent.ANYWHERE),
                      joni(TextExpansion.of(source, library).regex())));
      for (int i = 0; i < 5 * RandomRegex.FACTOR; i++) {
        matches += pair.agreeOn(random.mutate(line.text())) ? 1 : 0;
      }
    }
    assertThat(matches).isGreaterThan(500);
  }

  @Test
  void mutatedRealLinesGiveWhatTheJdkGives() throws IOException {
    RandomRegex random = new RandomRegex(8, Dialect.REGEX, true);
    int matches = 0;
    for (JsonNode workload :
        new ObjectMapper().readTree(SharedData.path("data/workloads.json").toFile())) {
      if (workload.has("regex")) {
        String source = workload.get("regex").asText();
        String withoutNames = source.replaceAll("\\(\\?P<\\w+>", "(");
        Pair pair = new Pair(source, Searches.compile(Dialect.REGEX, source), jdk(withoutNames));
        for (String line :
            Files.readAllLines(SharedData.path("data/" + workload.get("file").asText()))) {
          matches += pair.agreeOn(random.mutate(line)) ? 1 : 0;
        }
      }
    }
    assertThat(matches).isGreaterThan(500);
  }

  /** Logstash's options, and our one difference from it: {@code \w} knows every script. */
  private static Function<String, List<Integer>> joni(String source) {
    byte[] bytes = withUnicodeWords(source).getBytes(UTF_8);
    org.joni.Regex regex =
        new org.joni.Regex(
            bytes,
            0,
            bytes.length,
            Option.MULTILINE,
            UTF8Encoding.INSTANCE,
            Syntax.RUBY,
            WarnCallback.NONE);
    return text -> {
      byte[] input = text.getBytes(UTF_8);
      org.joni.Matcher matcher = regex.matcher(input);
      List<Integer> offsets = new ArrayList<>();
      // Joni's own search skips starts that can match, so this tries each.
      for (int at = 0; at <= input.length && offsets.isEmpty(); at++) {
        if ((at == input.length || (input[at] & 0xC0) != 0x80)
            && matcher.match(at, input.length, Option.NONE) >= 0) {
          Region region = matcher.getEagerRegion();
          for (int group = 0; group < region.getNumRegs(); group++) {
            offsets.addAll(List.of(region.getBeg(group), region.getEnd(group)));
          }
        }
      }
      return offsets;
    };
  }

  private static String withUnicodeWords(String source) {
    return Pattern.compile("\\\\(.)")
        .matcher(source)
        .replaceAll(
            escape ->
                switch (escape.group(1)) {
                  case "w" -> "\\\\p{Word}";
                  case "W" -> "\\\\P{Word}";
                  default -> "$0";
                });
  }

  private static Function<String, List<Integer>> jdk(String source) {
    Pattern pattern = Pattern.compile(source);
    return text -> {
      java.util.regex.Matcher matcher = pattern.matcher(text);
      List<Integer> offsets = new ArrayList<>();
      boolean found = matcher.find();
      for (int group = 0; found && group <= matcher.groupCount(); group++) {
        for (int index : new int[] {matcher.start(group), matcher.end(group)}) {
          offsets.add(index < 0 ? -1 : byteLength(text.substring(0, index)));
        }
      }
      return offsets;
    };
  }
}
