package io.github.flinkgrok.breaker;

import io.github.flinkgrok.breaker.multiline.StackTraces;
import io.github.flinkgrok.breaker.settings.BreakerSettings;
import io.github.flinkgrok.breaker.text.Search;
import io.github.flinkgrok.breaker.text.TextSpan;
import io.github.flinkgrok.time.TimeFinder;
import java.util.function.Predicate;

/** The tests that tell whether a line starts an event. Each is for one thread. */
final class EventStarts {
  private EventStarts() {}

  /**
   * Exact for the breakers that go by the line alone; for the others, true unless it never does.
   */
  static Predicate<TextSpan> of(BreakerSettings settings) {
    return switch (settings.type()) {
      case STARTS_WITH -> new Search(((BreakerSettings.StartsWith) settings).prefix())::finds;
      case INDENTED -> line -> !line.isIndented();
      case TIMESTAMP -> holdsTime((BreakerSettings.Timestamp) settings);
      case STACK_TRACE -> StackTraces.mayStartEvent();
      default -> line -> true;
    };
  }

  private static Predicate<TextSpan> holdsTime(BreakerSettings.Timestamp settings) {
    TimeFinder finder = settings.format().newFinder();
    Search anchor = settings.anchor() == null ? null : new Search(settings.anchor());
    return line -> {
      if (anchor != null && !anchor.finds(line)) {
        return false;
      }
      int start = anchor == null ? line.afterByteOrderMark() : anchor.matcher.end(0);
      int scanEnd = start + Math.min(settings.scanBytes(), line.end - start);
      return finder.holdsTime(line.bytes, start, scanEnd, line.end);
    };
  }
}
