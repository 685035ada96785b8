package io.github.flinkgrok.regex;

import static io.github.flinkgrok.regex.Searches.found;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.flinkgrok.event.SpecException;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The syntax that random regexes do not reach. In a text, {@code ¶} stands for a line feed. */
class DialectsTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " ~ ",
      quoteCharacter = '`',
      nullValues = "none",
      textBlock =
          """
          GROK ~ a.b ~ a¶b ~ a¶b
          GROK ~ (?-m)a.b ~ a¶b ~ none
          GROK ~ (?-s:a.)|(?s:a..) ~ a¶b ~ a¶b
          GROK ~ ^b$ ~ a¶b¶c ~ b
          GROK ~ \\w+ ~ Zoë! ~ Zoë
          GROK ~ (?a)\\w+ ~ Zoë! ~ Zo
          GROK ~ \\d+ ~ ٣1 ~ 1
          GROK ~ (?u)\\d+ ~ ٣1 ~ ٣1
          GROK ~ \\h+ ~ x1aFg ~ 1aF
          GROK ~ [[:alpha:][:digit:]]+ ~ -é1- ~ é1
          GROK ~ [[:^alpha:]]+ ~ a12b ~ 12
          GROK ~ [[:punct:]]+ ~ a$+!b ~ $+!
          GROK ~ \\p{^Greek}\\p{greek}+ ~ αaβγ ~ aβγ
          GROK ~ a{,2} ~ aaa ~ aa
          GROK ~ a{2}?b ~ ab ~ b
          GROK ~ a{1,2}+a ~ aa ~ aa
          GROK ~ a{x}{,} ~ a{x}{,} ~ a{x}{,}
          GROK ~ %{2} ~ %%% ~ %%
          GROK ~ a(?i)b|c ~ C aC ~ aC
          GROK ~ (?i)straße ~ STRAẞE ~ STRAẞE
          GROK ~ (?x) a \\  b (?#no) [ ] # comment ~ `a b ` ~ `a b `
          GROK ~ \\xC3\\xA9\\x{20AC}\\u00e9\\101\\cJ ~ é€éA¶ ~ é€éA¶
          GROK ~ []a]+ ~ x]a ~ ]a
          GROK ~ [\\w-.]+ ~ a-b.c! ~ a-b.c
          GROK ~ \\i\\_\\/ ~ i_/ ~ i_/
          GROK ~ (?'q'["'])a\\k'q' ~ "a' "a" ~ "a"
          GROK ~ (?i)(?<w>é)\\k<w> ~ éÉ ~ éÉ
          GROK ~ (?<=(?<k>id)=)\\d ~ x=1 id=2 ~ 2
          GROK ~ \\Ga ~ ba ~ none
          REGEX ~ a.b ~ a¶b ~ none
          REGEX ~ ^b$ ~ a¶b ~ none
          REGEX ~ \\w+ ~ Zoë! ~ Zo
          REGEX ~ (?P<a_b>x)(?P=a_b)\\k<a_b>\\1 ~ xxxx ~ xxxx
          REGEX ~ a(?i)b|c ~ C ~ C
          REGEX ~ \\Qa.*\\E+ ~ a.** ~ a.**
          REGEX ~ [\\Qa-c]\\E]+ ~ b-]a ~ -]a
          REGEX ~ \\p{Alpha}+\\p{IsLatin}\\pL\\p{sc=Greek} ~ aéñβ ~ aéñβ
          REGEX ~ \\0101\\x41\\uD83D\\uDE00 ~ AA😀 ~ AA😀
          REGEX ~ (?<=\\d{1,3}ms )x ~ x 12ms x ~ x
          REGEX ~ (?:a|ab){2}+ ~ aba ~ none
          REGEX ~ (?:^|a){2}b ~ ab ~ none
          """)
  void finds(Dialect dialect, String source, String text, String expected) {
    assertThat(found(Searches.compile(dialect, source), text.replace('¶', '\n')))
        .isEqualTo(expected == null ? null : expected.replace('¶', '\n'));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ~ ",
      textBlock =
          """
          GROK ~ ab(c ~ 3 ~ never closed
          GROK ~ ab)c ~ 3 ~ closes no group
          GROK ~ a[bc ~ 2 ~ never closed
          GROK ~ a|*b ~ 3 ~ nothing to repeat
          GROK ~ a[z-a] ~ 3 ~ runs backwards
          GROK ~ a{3,2} ~ 2 ~ lower bound
          GROK ~ a\\ ~ 2 ~ ends in a backslash
          GROK ~ (a)\\1 ~ 4 ~ numbered back-reference
          GROK ~ (?<a>x\\k<a>) ~ 7 ~ No group named 'a' ends before
          GROK ~ (?<a>x)\\g<a> ~ 8 ~ subexpression call
          GROK ~ a(?(1)b) ~ 2 ~ conditional
          GROK ~ a(?~b) ~ 2 ~ absence
          GROK ~ a\\Kb ~ 2 ~ \\K
          GROK ~ a\\X ~ 2 ~ grapheme
          GROK ~ \\Qa\\E ~ 1 ~ quoting
          GROK ~ a\\xE9 ~ 2 ~ not UTF-8
          GROK ~ [[:alhpa:]] ~ 2 ~ POSIX class 'alhpa'
          GROK ~ [%{DATA:thread}] ~ 2 ~ cannot stand in a class
          GROK ~ (?z)a ~ 3 ~ unknown flag
          GROK ~ a(?<=(?<x>b+)) ~ 2 ~ capturing group in a look-behind
          REGEX ~ %{IP:a} ~ 2 ~ belong in a grok pattern
          REGEX ~ a** ~ 3 ~ cannot be repeated
          REGEX ~ a\\i ~ 2 ~ the escape \\i
          REGEX ~ [[:alpha:]] ~ 2 ~ \\p{Alpha}
          REGEX ~ \\p{InGreek} ~ 1 ~ property 'InGreek'
          REGEX ~ (?<a.b>x) ~ 1 ~ group's name
          REGEX ~ \\2(a)(b) ~ 1 ~ Group 2 does not end before
          REGEX ~ (?<=a*+)b ~ 1 ~ possessive repeat in a look-behind
          """)
  void refuses(Dialect dialect, String source, int column, String words) {
    assertThatThrownBy(() -> Searches.tree(dialect, source))
        .isInstanceOf(SpecException.class)
        .hasMessageContaining(words)
        .hasMessageEndingWith("\n  " + source + "\n  " + " ".repeat(column - 1) + "^");
  }

  /** Strings of syntax, mostly wrong: each is refused cleanly, or read as the JDK reads it. */
  @Test
  void noRegexIsMisread() {
    List<String> pieces =
        List.of(
            "a b c - - ^ $ . [ [ [^ ] ] && ( (?: ) ) | * + ? {2} {1,2} { } \\ \\Q \\E \\d \\v \\h \\R \\0 1 (?i) (?x) # \\p{Lu} \\x62 \\c"
                .split(" ", -1));
    Random random = new Random(9);
    int compared = 0;
    for (int round = 0; round < 6000 * RandomRegex.FACTOR; round++) {
      StringBuilder source = new StringBuilder();
      random
          .ints(1 + random.nextInt(7), 0, pieces.size())
          .forEach(i -> source.append(pieces.get(i)));
      Regex ours;
      Pattern theirs;
      try {
        Searches.tree(Dialect.REGEX, source.toString());
        theirs = Pattern.compile(source.toString());
        ours = Regex.compile(source.toString(), false);
      } catch (SpecException | PatternSyntaxException refused) {
        continue;
      }
      compared++;
      for (String text : List.of("abc", "aab-", "-]^&", "B1 {2}", "c[#\\\n")) {
        java.util.regex.Matcher expected = theirs.matcher(text);
        assertThat(found(ours, text))
            .as(Searches.describe(source.toString(), text))
            .isEqualTo(expected.find() ? expected.group() : null);
      }
    }
    assertThat(compared).isGreaterThan(1000);
  }
}
