package io.github.flinkgrok.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShortlistTest {
  @Test
  void neverLeavesOutARegexThatMatches() {
    RandomRegex random = new RandomRegex(10, Dialect.GROK, true);
    int matches = 0;
    int leftOut = 0;
    for (int round = 0; round < 4 * RandomRegex.FACTOR; round++) {
      List<String> literals =
          IntStream.range(0, Shortlist.MAX_REGEXES).mapToObj(i -> random.text()).toList();
      List<Regex> regexes =
          literals.stream()
              .map(
                  literal -> Searches.compile(Dialect.GROK, literal + "(?:" + random.regex() + ")"))
              .toList();
      Shortlist shortlist = new Shortlist(regexes);
      for (String literal : literals) {
        byte[] text = (random.text() + literal + random.text()).getBytes(UTF_8);
        long candidates = shortlist.candidates(text, 0, text.length);
        leftOut += Long.bitCount(~candidates);
        for (int i = 0; i < regexes.size(); i++) {
          if (regexes.get(i).matcher().search(text, 0, text.length, 0) == Outcome.MATCH) {
            matches++;
            assertThat(candidates >>> i & 1).isOne();
          }
        }
      }
    }
    assertThat(matches).isGreaterThan(500);
    assertThat(leftOut).isGreaterThan(5000);
  }
}
