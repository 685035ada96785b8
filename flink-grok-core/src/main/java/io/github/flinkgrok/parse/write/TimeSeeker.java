package io.github.flinkgrok.parse.write;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.parse.convert.TimeContext;
import io.github.flinkgrok.parse.extract.TextCursor;
import io.github.flinkgrok.parse.plan.ReservedColumn;
import io.github.flinkgrok.parse.plan.TimeBound;
import io.github.flinkgrok.parse.plan.TimeSearch;
import io.github.flinkgrok.regex.Matcher;
import io.github.flinkgrok.regex.Outcome;
import io.github.flinkgrok.time.TimeFinder;
import io.github.flinkgrok.time.TimeParser;
import io.github.flinkgrok.time.TimeReader;
import org.jspecify.annotations.Nullable;

/** Carries out one {@link TimeSearch} on events. */
final class TimeSeeker {
  private static final int NANOS_PER_MILLI = 1_000_000;

  private final TimeSearch search;
  private final TextCursor text;
  private final TimeContext times;
  private final RuntimeTime runtimeTime;
  private final @Nullable Matcher anchor;
  private final TimeParser parser;
  private final TimeFinder finder;

  // The time that was found last.
  long epochSecond;
  int nano;

  /**
   * @param text reads the search's sources
   */
  TimeSeeker(TimeSearch search, TextCursor text, TimeContext times, RuntimeTime runtimeTime) {
    this.runtimeTime = runtimeTime;
    this.search = search;
    this.text = text;
    this.times = times;
    ExpressionSpec expression = search.anchor();
    anchor = expression == null ? null : expression.compile().matcher();
    parser = times.share(ReservedColumn.TIME.label, search.format().newParser());
    finder = times.share(ReservedColumn.TIME.label, search.format().newFinder());
  }

  /**
   * MATCH if the event has a time, and one within the bounds; LIMIT if the anchor is too costly.
   */
  Outcome seek(Event event) {
    if (search.current()) {
      long now = times.reference();
      epochSecond = Math.floorDiv(now, 1000);
      nano = Math.floorMod(now, 1000) * NANOS_PER_MILLI;
      return Outcome.MATCH;
    }
    Outcome start = findStart(event);
    if (start == Outcome.LIMIT) {
      return start;
    }
    TimeReader inText = start == Outcome.MATCH ? findTime() : null;
    TimeReader found = inText != null ? inText : runtimeTime.get();
    if (found == null) {
      return Outcome.NO_MATCH;
    }
    epochSecond = found.epochSecond();
    nano = found.nano();
    long millis = 1000 * epochSecond + nano / NANOS_PER_MILLI;
    TimeBound earliest = search.earliest();
    TimeBound latest = search.latest();
    if ((earliest != null && millis < earliest.epochMillis(times))
        || (latest != null && millis > latest.epochMillis(times))) {
      return Outcome.NO_MATCH;
    }
    found.accept();
    return Outcome.MATCH;
  }

  /** Sets the text to search, and runs the anchor on it. */
  private Outcome findStart(Event event) {
    if (search.sources().isEmpty()) {
      text.set(event.bytes(), event.start(), event.end());
    } else if (!text.first(false)) {
      return Outcome.NO_MATCH;
    }
    return anchor == null
        ? Outcome.MATCH
        : anchor.search(text.bytes, text.start, text.end, text.start);
  }

  private @Nullable TimeReader findTime() {
    int from = anchor == null ? text.start : anchor.end(0);
    boolean inField = !search.sources().isEmpty();
    // A field that holds only a time may be in a format that is too ambiguous to search free text
    // for.
    if (inField && parser.parse(text.bytes, from, text.end, TimeParser.Target.INSTANT)) {
      return parser;
    }
    int scanEnd = from + Math.min(search.scanBytes(), text.end - from);
    return finder.find(text.bytes, from, scanEnd, text.end) ? finder : null;
  }
}
