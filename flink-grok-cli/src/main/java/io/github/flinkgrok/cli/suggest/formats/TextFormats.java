package io.github.flinkgrok.cli.suggest.formats;

import io.github.flinkgrok.cli.suggest.header.InferredPattern;
import io.github.flinkgrok.cli.suggest.sample.LogFormat;
import io.github.flinkgrok.cli.suggest.sample.Sample;
import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import io.github.flinkgrok.cli.suggest.values.Grok;
import io.github.flinkgrok.cli.suggest.values.KnownTimes;
import io.github.flinkgrok.cli.suggest.values.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Finds the patterns and the breaker of a plain text log. Lines are joined only where they show
 * that they continue the line before, never merely because they match no pattern.
 */
final class TextFormats {
  private static final Pattern ENDS_OPEN = Pattern.compile("[:{\\[(,\\\\=] *$");

  /** A line with a time this near its start is an event, even if no pattern matches it. */
  private static final int EVENT_TIME_OFFSET = 12;

  private record Trial(SuggestedOptions options, PatternList list) {
    long matched() {
      return list.matched().hits();
    }

    long unmatched() {
      return list.unmatchedLines();
    }
  }

  private TextFormats() {}

  /** For a format of the library. */
  static Optional<LogFormat> known(Sample sample, SuggestedOptions base, List<String> lines) {
    // No single line of a slow query matches its pattern.
    Optional<KnownFormat> known =
        lines.stream().anyMatch(line -> line.startsWith("# User@Host: "))
            ? Optional.of(KnownFormat.SLOW_QUERIES)
            : KnownFormat.of(PatternList.firstLines(lines));
    return known.flatMap(
        format ->
            toFormat(format.name(), bestTrial(sample, base.and(format.breaker()), known))
                .map(found -> found.withDecimalPoints(true))
                .map(
                    found ->
                        format.equals(KnownFormat.AUDITD) ? MessageSteps.forAuditd(found) : found));
  }

  /** For lines that share a header. */
  static Optional<LogFormat> inferred(Sample sample, SuggestedOptions base) {
    Trial best = bestTrial(sample, base, Optional.empty());
    // Without a time or a level a shared shape is more easily chance, and less than a shipper's
    // keys.
    boolean convincing =
        best.list.start().isPresent()
            || (!base.get("envelope").equals("json")
                && best.list.matched().isLarge()
                && best.matched() > 1
                && fieldsOf(best).size() > 1);
    return toFormat("Text", best).filter(format -> convincing);
  }

  private static Optional<LogFormat> toFormat(String name, Trial trial) {
    SuggestedOptions options =
        trial.options.withList("pattern", trial.list.patterns()).with("full-match", "true");
    return Optional.of(LogFormat.fixed(name, options, fieldsOf(trial)))
        .filter(format -> trial.list.matched().isHalf());
  }

  private static List<String> fieldsOf(Trial trial) {
    return trial.list.patterns().stream()
        .flatMap(grok -> Grok.fields(grok).stream())
        .distinct()
        .toList();
  }

  /** Tries the breakers that join lines, unless the options have a breaker. */
  private static Trial bestTrial(
      Sample sample, SuggestedOptions base, Optional<KnownFormat> known) {
    List<String> lines = sample.texts(base).rows();
    Trial single = new Trial(base, PatternList.of(lines, known));
    if (!base.get("breaker").isEmpty() || single.matched() == 0) {
      return single;
    }
    List<SuggestedOptions> breakers = new ArrayList<>(List.of(base.with("breaker", "stack-trace")));
    single
        .list
        .start()
        .filter(start -> othersContinue(lines, Grok.matchesStart(start)))
        .ifPresent(
            start ->
                breakers.add(
                    base.with("breaker", "starts-with").with("breaker.starts-with", start)));
    // No event may be swallowed; but where the sample is cut off, the last are still pending.
    long events = single.matched() - (sample.isWhole() ? 0 : 2);
    Trial best = single;
    for (SuggestedOptions breaker : breakers) {
      if (best.unmatched() > 0) {
        // The header may continue in an event's second line, so the patterns are inferred again.
        Trial joined = new Trial(breaker, PatternList.of(sample.texts(breaker).rows(), known));
        best = joined.matched() >= events && joined.unmatched() < best.unmatched() ? joined : best;
      }
    }
    return best;
  }

  /** Whether the lines that start no event are mostly, by their look, part of the event before. */
  private static boolean othersContinue(List<String> lines, Predicate<String> startsEvent) {
    List<List<String>> events = new ArrayList<>();
    for (String line : lines) {
      if (startsEvent.test(line)) {
        events.add(new ArrayList<>());
      } else if (!InferredPattern.isIndented(line)
          && KnownTimes.indexIn(line, EVENT_TIME_OFFSET) >= 0) {
        return false;
      }
      if (!events.isEmpty()) {
        events.get(events.size() - 1).add(line);
      }
    }
    List<List<String>> joined = events.stream().filter(event -> event.size() > 1).toList();
    boolean allHaveSeveralLines = events.size() > 2 && joined.size() >= events.size() - 1;
    return allHaveSeveralLines || Share.of(joined, TextFormats::continues).isMost();
  }

  private static boolean continues(List<String> event) {
    String first = event.get(0);
    return event.stream().skip(1).anyMatch(InferredPattern::isIndented)
        || ENDS_OPEN.matcher(first.substring(Math.max(0, first.length() - 8))).find()
        || (hasOpenQuote(first) && !hasOpenQuote(String.join("", event)));
  }

  private static boolean hasOpenQuote(String text) {
    return text.chars().filter(c -> c == '"').count() % 2 == 1;
  }
}
