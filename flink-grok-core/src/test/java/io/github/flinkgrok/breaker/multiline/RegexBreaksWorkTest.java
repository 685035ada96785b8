package io.github.flinkgrok.breaker.multiline;

import static io.github.flinkgrok.config.BreakerSpecs.spec;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.breaker.settings.BreakerSettings;
import io.github.flinkgrok.breaker.text.BreakerInput;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts the steps of all of a regex breaker's searches. */
class RegexBreaksWorkTest implements EventSink {
  private static final String LINE = "a \"quoted\" word in a line\n";

  private int events;
  private int matchLimits;

  @ParameterizedTest
  @ValueSource(strings = {"\\n(?![^{]*\\})", "\\n(?=(?:[^\"]*\"[^\"]*\")*[^\"]*\\z)"})
  void lookingToTheEndAtEveryLineTakesLinearWork(String regex) {
    long small = steps(regex, 3_000, "1mb");
    long large = steps(regex, 30_000, "1mb");
    // The undecided text is searched each time it has doubled, so the factor is not quite steady.
    assertThat(large).isPositive().isLessThan(15 * small);
    assertThat(events).isEqualTo(33_000);
    assertThat(matchLimits).isZero();
  }

  @Test
  void aWindowThatSlidesWithEveryLineEndsInTheLimit() {
    steps("\\n(?=(?s:.{65000}))", 5_000, "64kb");
    assertThat(matchLimits).isPositive();
  }

  private long steps(String regex, int lines, String limit) {
    BreakerSpec spec = spec("breaker=regex", "breaker.regex=" + regex, "max-event-bytes=" + limit);
    BreakerInput input = new BreakerInput(spec.decoding(), spec.wanted(), "", null, () -> null);
    input.sendTo(this);
    RegexBreaks breaks =
        new RegexBreaks(input, input, spec.rule(), (BreakerSettings.Regex) spec.rule().cut());
    byte[] line = LINE.getBytes(UTF_8);
    for (int i = 0; i < lines; i++) {
      breaks.accept(line, 0, line.length);
    }
    breaks.flush(true);
    return breaks.steps();
  }

  @Override
  public void event(Event event) {
    events++;
  }

  @Override
  public void reject(Reject reject) {
    matchLimits += reject.reason() == Reason.MATCH_LIMIT ? 1 : 0;
  }
}
