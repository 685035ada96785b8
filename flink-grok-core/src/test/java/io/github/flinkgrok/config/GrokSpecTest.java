package io.github.flinkgrok.config;

import static io.github.flinkgrok.parse.Table.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.parse.Table;
import io.github.flinkgrok.parse.plan.Binding;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GrokSpecTest {
  @ParameterizedTest
  @CsvSource({
    "patern, pattern",
    "Pattern, pattern",
    "pattern.0, pattern.2",
    "pattern.02, pattern.2",
    "max_errors, max-errors",
    "time.anchr, time.anchor",
    "definition.A, definitions.<NAME>",
    "fields.ts.formt, fields.ts.format",
    "fields.a.b.null_if, fields.a.b.null-if",
    "field.ts.default, fields.<column>.default"
  })
  void anUnknownKeyGetsTheNearestValidOne(String key, String nearest) {
    assertRefused(
        () -> Table.spec(key + "=x", "full-match=true"),
        "'grok." + key + "'",
        "'grok." + nearest + "'");
  }

  @Test
  void aKeyNeedsItsPrefix() {
    assertRefused(
        () -> GrokSpec.fromOptions(Map.of("pattern", "x"), BreakerType.LINE), "'grok.pattern'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          pattern.2; %{NOPE}; NOPE
          pattern.2; ''; empty
          match-all; maybe; true, false
          max-exec; 0; from 1
          max-errors; -2; from -1
          max-errors; ten; whole number
          max-errors.interval; 0 s; duration
          field-name-template; x_${nam}; ${name}
          map-fields; a,,b; globs
          decimal-mark; 1; one character
          thousands-mark; ..; one character
          timezone; Berlin; Europe/Berlin
          locale; German; language tag
          fields.a.format.2; YYYY-MM-dd; Y
          fields.a.check; ip; uuid, json
          time.reference; today; instant
          time.anchor; (; ^
          time.format; HH:mm; no date
          time.earliest; -3; -30d
          """)
  void aBadValueNamesItsOptionAndWhatIsAllowed(String key, String value, String hint) {
    assertRefused(() -> Table.spec("pattern=a", key + "=" + value), "'grok." + key + "'", hint);
  }

  @ParameterizedTest
  @CsvSource({
    "pattern=a, regex.2=b",
    "pattern=a, pattern.1=b",
    "full-match=true, max-exec=2",
    "decimal-mark=., thousands-mark=.",
    "time.earliest=-1d, time.latest=-2d"
  })
  void contradictingKeysAreBothNamed(String one, String other) {
    assertRefused(
        () -> Table.spec(one, other), one.split("=", 2)[0], other.split("=", 2)[0], "contradict");
  }

  @ParameterizedTest
  @CsvSource({
    "source=message",
    "match-all=true",
    "full-match=true",
    "max-exec=2",
    "overwrite=true"
  })
  void anOptionForExpressionsNeedsOne(String option) {
    assertRefused(() -> Table.spec(option), "needs an expression");
  }

  @Test
  void theQuoteMustNotBeTheDefaultDelimiter() {
    assertRefused(() -> Table.spec("breaker=csv", "breaker.quote-char=,"), "must differ");
  }

  @Test
  void theBuilderRefusesAnItemThatWouldBecomeTwo() {
    assertRefused(() -> GrokSpec.builder().breakerColumnNames("id", "price, net"), "'price, net'");
  }

  @Test
  void theBuilderAddsToListsAndTakesEachInputAsOneEvent() {
    GrokSpec spec =
        GrokSpec.builder()
            .pattern("^a%{ID:id}")
            .pattern("^b%{GREEDYDATA:id}")
            .definition("ID", "\\d+")
            .build();
    Table table = Table.of(Binding.derived(), spec);
    assertThat(table.rows("a1", "a2")).containsExactly("1");
    assertThat(table.rows("b1", "b2")).containsExactly("1\nb2");
  }
}
