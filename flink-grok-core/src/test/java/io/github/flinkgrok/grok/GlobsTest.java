package io.github.flinkgrok.grok;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"a*|a ab ax", "a*,!*x,*|a ab ax b c[1]", "!*x,a*|a ab", "!a|", "?,c[1]|a b c[1]"})
  void theFirstGlobThatFitsDecides(String globs, String expected) {
    assertThat(
            Stream.of("a", "ab", "ax", "b", "bx", "c[1]")
                .filter(new Globs(List.of(globs.split(",", -1)))::match))
        .containsExactly(expected == null ? new String[0] : expected.split(" ", -1));
  }
}
