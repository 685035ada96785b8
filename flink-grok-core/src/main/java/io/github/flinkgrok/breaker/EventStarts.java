package io.github.flinkgrok.breaker;

import io.github.flinkgrok.breaker.multiline.StackTraces;
import io.github.flinkgrok.breaker.settings.BreakerSettings;
import io.github.flinkgrok.breaker.text.Search;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.regex.Outcome;
import io.github.flinkgrok.time.TimeFinder;
import java.util.function.Function;
import java.util.function.Predicate;

/** The tests that tell whether a line starts an event. Each is for one thread. */
final class EventStarts {
  private EventStarts() {}

  /**
   * Exact for the breakers that go by the line alone; for the others, true unless it never does.
   */
  static Predicate<TextSpan> of(BreakerSettings settings) {
    Function<TextSpan, Outcome> test = outcomes(settings);
    return line -> test.apply(line) != Outcome.NO_MATCH;
  }

  /** The same test, which also tells when its search reaches the matcher's limit. */
  static Function<TextSpan, Outcome> outcomes(BreakerSettings settings) {
    return switch (settings.type()) {
      case STARTS_WITH -> new Search(((BreakerSettings.StartsWith) settings).prefix())::in;
      case INDENTED -> outcomeOf(line -> !line.isIndented());
      case TIMESTAMP -> holdsTime((BreakerSettings.Timestamp) settings);
      case STACK_TRACE -> outcomeOf(StackTraces.mayStartEvent());
      default -> line -> Outcome.MATCH;
    };
  }

  private static Function<TextSpan, Outcome> outcomeOf(Predicate<TextSpan> test) {
    return line -> test.test(line) ? Outcome.MATCH : Outcome.NO_MATCH;
  }

  private static Function<TextSpan, Outcome> holdsTime(BreakerSettings.Timestamp settings) {
    TimeFinder finder = settings.format().newFinder();
    Search anchor = settings.anchor() == null ? null : new Search(settings.anchor());
    return line -> {
      Outcome anchored = anchor == null ? Outcome.MATCH : anchor.in(line);
      if (anchored != Outcome.MATCH) {
        return anchored;
      }
      int start = anchor == null ? line.afterByteOrderMark() : anchor.matcher.end(0);
      int scanEnd = start + Math.min(settings.scanBytes(), line.end - start);
      return finder.holdsTime(line.bytes, start, scanEnd, line.end)
          ? Outcome.MATCH
          : Outcome.NO_MATCH;
    };
  }
}
