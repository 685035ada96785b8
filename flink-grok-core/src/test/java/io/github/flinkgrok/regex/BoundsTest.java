package io.github.flinkgrok.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** No text stalls or overflows a matcher, and no expression stalls or overflows the compiler. */
class BoundsTest {
  private static final int MIB = 1 << 20;

  /** An expression, and the text that makes a plain backtracker take quadratic time or worse. */
  static Stream<Arguments> backtrackingCases() {
    return Stream.of(
        arguments(
            "%{DATA:a};%{DATA:b};%{DATA:c};%{DATA:d};%{DATA:e};rc=%{INT:rc}", "", "x;", "rc=none"),
        arguments("cwd=(?:/(?:[\\w.-]+|%[0-9A-F]{2})*)+ cmd=", "cwd=/", "a", "+ cmd="),
        arguments("^(?:a|aa)+$", "", "a", "!"),
        arguments("^(?:a*)*(?:a?)*$", "", "a", "!"),
        arguments("(?:a{1,3}b?){2,}[xy]", "", "a", ""),
        arguments("a\\w*+[xy]", "", "a", ""),
        arguments("(?>(?:ab|a)+)[xy]", "", "ab", ""),
        arguments("(?>(?<in>(?>a+b?)+))[xy]", "", "ab", ""),
        arguments("^(?:(?=(?<rest>[ab]*)$)a)*$", "", "a", ""),
        arguments("^(?:(?=.*a)a)*", "", "a", "b".repeat(100)),
        arguments("^(?<q>')\\k<q>(?:a|aa)+$", "''", "a", "!"),
        arguments("(?<=^a*)a[xy]", "", "a", ""),
        arguments("%{QUOTEDSTRING:q}[xy]", "", "'a\\\"", ""),
        arguments("é.*é.*é.*[xy]", "", "é€", ""));
  }

  @ParameterizedTest
  @MethodSource("backtrackingCases")
  void workGrowsLinearly(String source, String before, String repeated, String after) {
    Regex regex = Searches.compile(Dialect.GROK, source);
    long small = work(regex, before + repeated.repeat(2_000) + after);
    long large = work(regex, before + repeated.repeat(20_000) + after);
    assertThat(large).isPositive().isLessThan(11 * small);
  }

  @ParameterizedTest
  @MethodSource("backtrackingCases")
  void theLargestEventGetsItsAnswer(String source, String before, String repeated, String after) {
    Regex regex = Searches.compile(Dialect.GROK, source);
    int rounds = MIB / Searches.byteLength(repeated);
    assertThat(search(regex.matcher(), before + repeated.repeat(rounds) + after))
        .isEqualTo(search(regex.matcher(), before + repeated.repeat(4) + after));
  }

  /** Each match is found only after a look at all the text that follows it. */
  static Stream<Arguments> repeatedSearches() {
    return Stream.of(
        arguments("\\n(?![^{]*\\})", "a line\n"),
        arguments("\\n(?=(?:[^\"]*\"[^\"]*\")*[^\"]*\\z)", "a \"b\" c\n"),
        arguments("(\\w+)=(\\[[^\\]]*\\]|\\S+)", "key=[v "),
        arguments("(?:a.*z|a)", "ab"),
        arguments(",(?=([^;]*))", "x,"));
  }

  @ParameterizedTest
  @MethodSource("repeatedSearches")
  void allSearchesOfOneTextTogetherTakeLinearWork(String source, String repeated) {
    Regex regex = Regex.compile(source, false);
    long small = workForAllMatches(regex, repeated, 5_000);
    assertThat(workForAllMatches(regex, repeated, 50_000)).isPositive().isLessThan(11 * small);
  }

  private static long workForAllMatches(Regex regex, String repeated, int count) {
    byte[] text = repeated.repeat(count).getBytes(UTF_8);
    Matcher matcher = regex.matcher();
    int matches = 0;
    Outcome outcome = matcher.search(text, 0, text.length, 0);
    for (; outcome == Outcome.MATCH; matches++) {
      outcome = matcher.searchAgain(text, 0, text.length, Searches.nextStart(matcher, text));
    }
    assertThat(outcome).isEqualTo(Outcome.NO_MATCH);
    assertThat(matches).isEqualTo(count);
    return matcher.work();
  }

  @Test
  void searchesThatCannotShareAMemoShareTheirLimit() {
    byte[] text = "ab".repeat(20_000).getBytes(UTF_8);
    Matcher matcher = Regex.compile("(a)(?:.*z\\1)?", false).matcher();
    Outcome outcome = matcher.search(text, 0, text.length, 0);
    while (outcome == Outcome.MATCH) {
      outcome = matcher.searchAgain(text, 0, text.length, matcher.end(0));
    }
    assertThat(outcome).isEqualTo(Outcome.LIMIT);
  }

  @Test
  void twoCountedRepeatsOfHundredsReachTheLimitOnALongText() {
    Matcher matcher = Regex.compile("=.{1,200}=.{1,200}[xy]", false).matcher();
    assertThat(search(matcher, "=".repeat(5_000))).isEqualTo(Outcome.NO_MATCH);
    assertThat(search(matcher, "=".repeat(100_000))).isEqualTo(Outcome.LIMIT);
  }

  /** The compiled code's count of lost work, plus the interpreter's steps. */
  private static long work(Regex regex, String text) {
    Matcher matcher = regex.matcher();
    assertThat(search(matcher, text)).isNotEqualTo(Outcome.LIMIT);
    return matcher.work();
  }

  @Test
  void aLoopDeeperThanTheStackIsHandedOverAndKeepsItsGroups() {
    Matcher matcher = Searches.compile(Dialect.GROK, "^(?:(?<last>ab|a)b?)* end").matcher();
    assertThat(search(matcher, "ab".repeat(100_000) + " end")).isEqualTo(Outcome.MATCH);
    assertThat(matcher.start(1)).isEqualTo(199_998);
    assertThat(matcher.handOvers()).isOne();
    assertThat(search(matcher, "ab end")).isEqualTo(Outcome.MATCH);
    assertThat(matcher.handOvers()).isOne();
  }

  @Test
  void backReferencesEndInTheLimit() {
    Matcher matcher = Regex.compile("^(a|aa)+\\1$", false).matcher();
    assertThat(search(matcher, "a".repeat(100) + "!")).isEqualTo(Outcome.LIMIT);
    assertThat(search(matcher, "aaaa")).isEqualTo(Outcome.MATCH);
  }

  @Test
  void tooMuchMemoryEndsInTheLimit() {
    Matcher matcher = Regex.compile("^(?:((((a|aa)))))*$", false).matcher();
    assertThat(search(matcher, "a".repeat(MIB))).isEqualTo(Outcome.LIMIT);
    assertThat(search(matcher, "a".repeat(MIB / 4))).isEqualTo(Outcome.MATCH);
  }

  @Test
  void expressionsPastTheLimitsAreRefused() {
    for (String deep :
        List.of(
            "(".repeat(50_000),
            "[".repeat(50_000),
            "a" + "{1}".repeat(50_000),
            "a(?i)".repeat(50_000))) {
      assertThatThrownBy(() -> Searches.tree(Dialect.GROK, deep))
          .isInstanceOf(SpecException.class)
          .hasMessageContaining("more than 100 deep");
    }
    for (String large :
        List.of("(?:(?:a{1000}){1000}){1000}", "a{99999999999}", "a".repeat(300_000))) {
      assertThatThrownBy(() -> Searches.tree(Dialect.REGEX, large))
          .isInstanceOf(SpecException.class)
          .hasMessageContaining("too large");
    }
    Map<String, String> doubling = new HashMap<>(Map.of("P0", "a"));
    IntStream.range(0, 60).forEach(i -> doubling.put("P" + (i + 1), ("%{P" + i + "}").repeat(2)));
    PatternLibrary library = PatternLibrary.EMPTY.withDefinitions(doubling);
    assertThatThrownBy(() -> ExpressionSpec.of(Dialect.GROK, "%{P60}", library, Extent.ANYWHERE))
        .hasMessageContaining("too large");
  }

  @Test
  void expressionsJustWithinTheLimitsMatch() {
    String words =
        IntStream.range(0, 10_000)
            .mapToObj(i -> "w" + i * 7919L + "z")
            .collect(Collectors.joining("|"));
    Map<String, String> textByRegex =
        Map.of(
            "(?:a|b".repeat(49) + "c" + ")*".repeat(49) + "d",
            "abbad",
            "(".repeat(100) + "a" + ")".repeat(100),
            "a",
            words,
            "w79190z",
            "(?:a?b?){0,12000}c",
            "abbac",
            "(?:a??){20000}b",
            "aab",
            "(?>" + "(a)?".repeat(5_000) + ")b",
            "aab",
            "x.{0,65535}y",
            "x" + "é".repeat(60_000) + "y",
            "a{100000}",
            "a".repeat(100_000));
    textByRegex.forEach(
        (regex, text) ->
            assertThat(Searches.found(Regex.compile(regex, false), text)).isEqualTo(text));
  }

  private static Outcome search(Matcher matcher, String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return matcher.search(bytes, 0, bytes.length, 0);
  }
}
