package io.github.flinkgrok.cli.suggest.text;

import static java.util.function.Predicate.not;

import io.github.flinkgrok.cli.suggest.sample.Grok;
import io.github.flinkgrok.cli.suggest.sample.LogFormat;
import io.github.flinkgrok.cli.suggest.sample.Sample;
import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import io.github.flinkgrok.cli.suggest.sample.TimeShape;
import io.github.flinkgrok.cli.suggest.text.Patterns.Found;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Finds the patterns and the breaker of a plain text log. Lines are joined only where they show
 * that they go on from the line before, never merely because they match no pattern.
 */
public final class TextLayout {
  private static final Pattern ENDS_OPEN = Pattern.compile("[:{\\[(,\\\\=] *$");
  private static final int TIME_OF_A_RECORD = 12;

  private TextLayout() {}

  /** How patterns fare on the events of one breaker. */
  private record Trial(SuggestedOptions options, List<Found> patterns, int matched, int misses) {
    static Trial of(SuggestedOptions options, List<String> events, List<Found> patterns) {
      List<String> left = events;
      for (Found pattern : patterns) {
        left = left.stream().filter(not(Grok.matchesWhole(pattern.grok()))).toList();
      }
      return new Trial(options, patterns, events.size() - left.size(), left.size());
    }
  }

  public static Optional<LogFormat> find(Sample sample, SuggestedOptions base, List<String> lines) {
    Trial single = Trial.of(base, lines, Patterns.find(lines));
    if (single.patterns.isEmpty()) {
      return Optional.empty();
    }
    // No record may be swallowed; but where the sample is cut off, the last is still pending.
    int records = single.matched - (sample.isWhole() ? 0 : 2);
    Trial best = single;
    for (SuggestedOptions breaker : joiningBreakers(single, lines)) {
      if (best.misses > 0) {
        Trial joined = joined(breaker, sample.texts(breaker).rows(), single.patterns);
        best = joined.matched >= records && joined.misses < best.misses ? joined : best;
      }
    }
    List<String> groks = best.patterns.stream().map(Found::grok).toList();
    return Optional.of(
        new LogFormat(
            best.equals(single) ? "Lines of text" : "Text with events of several lines",
            best.options.withList("pattern", groks).with("full-match", "true"),
            groks.stream().flatMap(grok -> Grok.fields(grok).stream()).distinct().toList(),
            false,
            List.of()));
  }

  /** The header may go on in an event's second line, so the patterns are inferred again. */
  private static Trial joined(SuggestedOptions breaker, List<String> events, List<Found> ofLines) {
    Trial again = Trial.of(breaker, events, Patterns.find(events));
    Trial same = Trial.of(breaker, events, ofLines);
    return again.matched >= same.matched ? again : same;
  }

  /** The one that joins least comes first. */
  private static List<SuggestedOptions> joiningBreakers(Trial single, List<String> lines) {
    SuggestedOptions traces = single.options.with("breaker", "stack-trace");
    List<String> starts = single.patterns.stream().map(Found::start).distinct().toList();
    String start = String.join("|", starts);
    return single.misses > 0 && !starts.contains("") && othersGoOn(lines, Grok.matchesStart(start))
        ? List.of(
            traces,
            single.options.with("breaker", "starts-with").with("breaker.starts-with", start))
        : List.of(traces);
  }

  /** Whether each run of lines that start no event is evidently part of the event before. */
  private static boolean othersGoOn(List<String> lines, Predicate<String> startsEvent) {
    List<List<String>> events = new ArrayList<>();
    for (String line : lines) {
      if (startsEvent.test(line)) {
        events.add(new ArrayList<>());
      } else if (!Patterns.isIndented(line) && TimeShape.find(line, TIME_OF_A_RECORD) >= 0) {
        return false;
      }
      if (!events.isEmpty()) {
        events.get(events.size() - 1).add(line);
      }
    }
    List<List<String>> joined = events.stream().filter(event -> event.size() > 1).toList();
    boolean everyEventGoesOn = events.size() >= 3 && joined.size() >= events.size() - 1;
    return everyEventGoesOn || (!joined.isEmpty() && joined.stream().allMatch(TextLayout::goesOn));
  }

  private static boolean goesOn(List<String> event) {
    String first = event.get(0);
    return event.stream().skip(1).anyMatch(Patterns::isIndented)
        || ENDS_OPEN.matcher(first.substring(Math.max(0, first.length() - 8))).find();
  }
}
