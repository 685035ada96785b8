package io.github.flinkgrok.cli.suggest.formats;

import static java.util.function.Predicate.not;

import io.github.flinkgrok.cli.suggest.header.InferredPattern;
import io.github.flinkgrok.cli.suggest.values.Grok;
import io.github.flinkgrok.cli.suggest.values.Lists;
import io.github.flinkgrok.cli.suggest.values.Share;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A short list of patterns for some events, to which each kind of event adds one. */
final class PatternList {
  private static final int MAX_KINDS = 4;
  private static final int MAX_LINES_READ = 2000;

  /** So many events are a kind of their own in a log of any length. */
  private static final int MANY_EVENTS = 20;

  private final int events;
  private final List<String> patterns = new ArrayList<>();
  private final List<String> starts = new ArrayList<>();
  private List<String> unmatched;
  private boolean timed;

  private PatternList(List<String> events) {
    this.events = events.size();
    this.unmatched = events;
  }

  /** Begins with the patterns of a known format, if there is one. */
  static PatternList of(List<String> events, Optional<KnownFormat> known) {
    PatternList list = new PatternList(events);
    known.ifPresent(list::add);
    for (int kinds = known.isPresent() ? 1 : 0; kinds < MAX_KINDS; kinds++) {
      if (!list.addNextKind()) {
        break;
      }
    }
    return list;
  }

  /** Some of the lines that look like the first of an event, or else of the unindented ones. */
  static List<String> firstLines(List<String> lines) {
    List<String> some = Lists.spread(lines, MAX_LINES_READ);
    List<String> unindented = some.stream().filter(not(InferredPattern::isIndented)).toList();
    List<String> starting = unindented.stream().filter(InferredPattern::startsEvent).toList();
    if (starting.isEmpty()) {
      starting = some.stream().filter(InferredPattern::startsEvent).toList();
    }
    return new Share(starting.size(), unindented.size()).isCommon() ? starting : unindented;
  }

  List<String> patterns() {
    return patterns;
  }

  Share matched() {
    return new Share(events - unmatched.size(), events);
  }

  /** Counts lines, so that joining unmatched lines to each other is no gain. */
  long unmatchedLines() {
    return unmatched.stream().mapToLong(event -> event.lines().count()).sum();
  }

  /** The grok that starts an event of any kind. Empty if some kind has neither time nor level. */
  Optional<String> start() {
    return starts.isEmpty() || starts.contains("")
        ? Optional.empty()
        : Optional.of(String.join("|", starts.stream().distinct().toList()));
  }

  private boolean addNextKind() {
    List<String> lines = firstLines(unmatched);
    if (lines.isEmpty()) {
      return false;
    }
    Optional<KnownFormat> known = KnownFormat.of(lines);
    if (known.isPresent() && known.get().patterns().stream().anyMatch(this::isWorthAdding)) {
      add(known.get());
      return true;
    }
    Optional<InferredPattern> inferred =
        InferredPattern.of(lines)
            .filter(
                next ->
                    patterns.isEmpty()
                        || (!next.start().isEmpty()
                            && next.timed() == timed
                            && agreesInUnnamedFields(next.grok())))
            .filter(next -> isWorthAdding(next.grok()));
    inferred.ifPresent(next -> add(next.grok(), next.start(), next.timed()));
    return inferred.isPresent();
  }

  /** Otherwise {@code field2} could hold what another pattern puts in {@code auth}. */
  private boolean agreesInUnnamedFields(String pattern) {
    return unnamedFields(pattern).isEmpty()
        || unnamedFields(pattern).equals(unnamedFields(patterns.get(0)));
  }

  private static List<String> unnamedFields(String pattern) {
    return Grok.fields(pattern).stream()
        .filter(name -> name.matches("(?:field|number|text)\\d*"))
        .toList();
  }

  /** A further pattern is for a second kind of event, not for a few stray or damaged lines. */
  private boolean isWorthAdding(String pattern) {
    long gain = Share.of(unmatched, Grok.matchesWhole(pattern)).hits();
    return patterns.isEmpty()
        ? gain > 0
        : gain >= MANY_EVENTS || (gain > 1 && !new Share(events - gain, events).isNearlyAll());
  }

  private void add(KnownFormat format) {
    for (String pattern : format.patterns()) {
      List<String> lines =
          Lists.spread(unmatched, MAX_LINES_READ).stream()
              .filter(Grok.matchesWhole(pattern))
              .toList();
      if (unmatched.stream().anyMatch(Grok.matchesWhole(pattern))) {
        Optional<InferredPattern> header =
            InferredPattern.of(lines).filter(each -> !each.start().isEmpty());
        add(
            pattern,
            header.map(InferredPattern::start).orElse(pattern),
            header.map(InferredPattern::timed).orElse(true));
      }
    }
    if (!format.fallback().isEmpty() && isWorthAdding(format.fallback())) {
      add(format.fallback(), format.fallback(), timed);
    }
  }

  private void add(String pattern, String start, boolean hasTime) {
    patterns.add(pattern);
    starts.add(start);
    timed = hasTime;
    unmatched = unmatched.stream().filter(not(Grok.matchesWhole(pattern))).toList();
  }
}
