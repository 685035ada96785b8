package io.github.flinkgrok.cli.suggest.columns;

import static io.github.flinkgrok.convert.ddl.CreateTable.literal;
import static io.github.flinkgrok.event.Messages.quote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.github.flinkgrok.cli.suggest.sample.Lists;
import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import io.github.flinkgrok.cli.suggest.sample.TimeShape;
import io.github.flinkgrok.cli.suggest.text.Cuts;
import io.github.flinkgrok.time.TimeFormat;
import io.github.flinkgrok.time.TimeParser;
import io.github.flinkgrok.time.TimeParser.Target;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the type and formats of a column of times, and the order of its day, month and year. */
public final class TimeColumn {
  /** Any number of ten digits could be an epoch, so its name must say that it is one. */
  private static final Pattern TIME_NAME =
      Pattern.compile(
          "(?i:time|date|epoch|created|updated|^(?:ts?|start|end|when)$|_(?:ts|at)$)|At$");

  /** Amounts, and words that merely hold "time" or "date". */
  private static final Pattern NO_TIME_NAME =
      Pattern.compile(
          "(?i)(?:up|run|life|cpu|response|elapsed)[_.-]?time|time[_.-]?(?:out|taken)|duration"
              + "|latency|count$|candidate|update_?id");

  private static final Pattern DIGIT = Pattern.compile("\\d");
  private static final int MOST_FORMATS = 3;
  private static final long FUTURE = Long.MAX_VALUE;

  /**
   * Hardly anyone puts the month first between points, or a day first before a dash and no year.
   */
  private static final Pattern RARE_ORDER = Pattern.compile("MM\\.dd\\.y|dd-MM(?!M|-y)");

  /**
   * What one order of the date makes of the values.
   *
   * @param written the formats as the table has them
   */
  private record Attempt(
      List<String> formats, List<String> written, List<Long> seconds, String failure) {
    /** At midnight, the right order goes on by minutes and a wrong one by a month or a year. */
    long longSteps() {
      return steps().filter(step -> step > Duration.ofHours(1).toSeconds()).count();
    }

    /** A log's times are close together, and a wrong order makes them jump by months or years. */
    int jumpiness() {
      return (int) Math.log1p((double) steps().sum() / Duration.ofDays(7).toSeconds());
    }

    private LongStream steps() {
      return IntStream.range(1, seconds.size())
          .mapToLong(i -> Math.abs(seconds.get(i) - seconds.get(i - 1)));
    }

    boolean hasRareOrder() {
      return formats.stream().filter(not("auto"::equals)).allMatch(RARE_ORDER.asPredicate());
    }

    boolean hasShortYear() {
      return formats.stream().anyMatch(format -> format.matches("[^y]*yy[^y]*"));
    }

    boolean startsWithShortYear() {
      return formats.stream().anyMatch(format -> format.matches("[^yMd]*yy[^y]*"));
    }

    SuggestedOptions settings(String column) {
      return SuggestedOptions.NONE.withList("fields." + column + ".format", written);
    }
  }

  private final @Nullable ZoneId zone;
  private final long reference;

  public TimeColumn(@Nullable ZoneId zone, long reference) {
    this.zone = zone;
    this.reference = reference;
  }

  /** Empty if the values are no times. */
  Optional<SuggestedColumn> of(String name, List<String> values) {
    List<String> some = Lists.spread(values, 500);
    List<TimeShape> shapes = some.stream().flatMap(v -> TimeShape.of(v).stream()).toList();
    if (shapes.isEmpty() || shapes.size() < Cuts.MOST * some.size()) {
      return Optional.empty();
    }
    if (shapes.get(0).isEpoch()
        && (!TIME_NAME.matcher(name).find() || NO_TIME_NAME.matcher(name).find())) {
      return Optional.empty();
    }
    return Optional.of(column(name, values, Lists.concat(shapes, everyShape(values))));
  }

  /** One for each way of writing, however rare it is. */
  private static List<TimeShape> everyShape(List<String> values) {
    Map<String, String> examples = new LinkedHashMap<>();
    values.forEach(value -> examples.putIfAbsent(DIGIT.matcher(value).replaceAll("0"), value));
    return examples.values().stream().flatMap(value -> TimeShape.of(value).stream()).toList();
  }

  private SuggestedColumn column(String name, List<String> values, List<TimeShape> shapes) {
    Set<TimeShape.Kind> kinds = shapes.stream().map(TimeShape::kind).collect(toSet());
    // A DATE or a TIME would take a timestamp too, and keep half of it.
    TimeShape.Kind kind = kinds.size() == 1 ? shapes.get(0).kind() : TimeShape.Kind.TIMESTAMP;
    Optional<String> unpadded = Fractions.unpadded(shapes);
    if (unpadded.isPresent()) {
      return SuggestedColumn.text(
          name,
          "the %s after its seconds may be a count without its leading zeros, and no fraction"
              .formatted(quote(unpadded.get())));
    }
    if (kind == TimeShape.Kind.TIME && shapes.stream().anyMatch(t -> !t.fraction().isEmpty())) {
      return SuggestedColumn.text(
          name, "a TIME would lose its fraction of a second before Flink 2.3");
    }
    Target target = kind == TimeShape.Kind.TIME ? Target.TIME : Target.INSTANT;
    List<Attempt> attempts = attempts(values, target);
    Attempt best = attempts.get(0);
    if (best.seconds.size() < 0.9 * values.size()) {
      return SuggestedColumn.text(name, best.failure.replace("set timezone", "set --timezone"));
    }
    if (age(best) == FUTURE) {
      return SuggestedColumn.text(
          name, "its years of two digits would be read as years in the future");
    }
    boolean zoned = shapes.stream().anyMatch(TimeShape::zoned);
    String type =
        switch (kind) {
          case TIMESTAMP -> zone != null || zoned ? "TIMESTAMP_LTZ(3)" : "TIMESTAMP(3)";
          case DATE -> "DATE";
          case TIME -> "TIME(3)";
        };
    if (dayAndMonthMaySwap(attempts)) {
      return SuggestedColumn.text(
          name,
          "the sample does not settle the order of day and month in %s. To read it as a time, declare it %s and set %s"
              .formatted(ambiguousExample(values), type, choices(name, attempts)));
    }
    List<String> notes = new ArrayList<>();
    if (attempts.size() > 1) {
      notes.add(
          "The sample does not settle where the year is in %s. The table has %s, but %s would fit too."
              .formatted(
                  ambiguousExample(values),
                  choices(name, List.of(best)),
                  choices(name, attempts.subList(1, attempts.size()))));
    }
    if (kind == TimeShape.Kind.TIMESTAMP && !shapes.get(0).hasYear()) {
      notes.add(
          "Column %s has no year, so the file's time gives it one; 'grok.time.reference' overrides that."
              .formatted(quote(name)));
    }
    if (zone == null && zoned && !shapes.stream().allMatch(TimeShape::zoned)) {
      notes.add(
          "Only some times in column %s have a zone. The others are in UTC, unless --timezone is set."
              .formatted(quote(name)));
    }
    return new SuggestedColumn(name, type, best.settings(name), notes);
  }

  /**
   * Days in a row look just like the first of each month, so jumps do not tell the two apart. But
   * where both orders jump more than one with the year first, neither is meant.
   */
  private static boolean dayAndMonthMaySwap(List<Attempt> attempts) {
    List<Attempt> orders = attempts.stream().filter(each -> !each.startsWithShortYear()).toList();
    return orders.size() > 1 && orders.get(0).jumpiness() == attempts.get(0).jumpiness();
  }

  /** The orders that the values leave open, the likeliest first. */
  private List<Attempt> attempts(List<String> values, Target target) {
    Attempt auto = attempt(List.of(), values, target);
    if (auto.seconds.size() == values.size()) {
      return List.of(auto);
    }
    TimeParser parser = parser(List.of());
    List<List<String>> shapes =
        Lists.byFrequency(
                Lists.spread(values.stream().filter(v -> !reads(parser, v, target)).toList(), 2000)
                    .stream()
                    .flatMap(value -> TimeShape.of(value).stream())
                    .filter(
                        shape -> (shape.kind() == TimeShape.Kind.TIME) == (target == Target.TIME))
                    .map(TimeShape::formats))
            .stream()
            .limit(MOST_FORMATS)
            .toList();
    List<Attempt> attempts = new ArrayList<>();
    int orders = shapes.stream().mapToInt(List::size).max().orElse(0);
    for (int order = 0; order < orders; order++) {
      int nth = order;
      Stream<String> formats =
          shapes.stream().map(each -> each.get(Math.min(nth, each.size() - 1)));
      Attempt own = attempt(formats.distinct().toList(), values, target);
      Attempt orAuto =
          attempt(Stream.concat(own.formats.stream(), Stream.of("auto")).toList(), values, target);
      attempts.add(orAuto.seconds.size() > own.seconds.size() ? orAuto : own);
    }
    int most = attempts.stream().mapToInt(each -> each.seconds.size()).max().orElse(0);
    if (most <= auto.seconds.size()) {
      return List.of(auto);
    }
    Comparator<Attempt> evidence =
        Comparator.<Attempt>comparingInt(each -> -each.seconds.size())
            .thenComparingLong(Attempt::longSteps)
            .thenComparing(Attempt::hasRareOrder);
    Attempt best = Collections.min(attempts, evidence);
    return attempts.stream()
        .filter(each -> evidence.compare(each, best) == 0)
        .sorted(Comparator.comparingInt(Attempt::jumpiness).thenComparingLong(this::age))
        .toList();
  }

  /** In whole years, so that day and month do not decide. A time in the future is unlikely. */
  private long age(Attempt attempt) {
    if (!attempt.hasShortYear()) {
      return 0;
    }
    long years =
        yearOf(reference / 1000 + Duration.ofDays(1).toSeconds())
            - yearOf(Collections.max(attempt.seconds));
    return years < 0 ? FUTURE : years;
  }

  private static long yearOf(long epochSecond) {
    return Instant.ofEpochSecond(epochSecond).atOffset(ZoneOffset.UTC).getYear();
  }

  private static String ambiguousExample(List<String> values) {
    return quote(
        values.stream()
            .filter(value -> TimeShape.of(value).filter(t -> t.formats().size() > 1).isPresent())
            .findFirst()
            .orElseThrow());
  }

  /** Each as it would stand in the table's options. */
  private static String choices(String column, List<Attempt> attempts) {
    return attempts.stream()
        .map(
            each ->
                each.settings(column).map().entrySet().stream()
                    .map(option -> literal(option.getKey()) + " = " + literal(option.getValue()))
                    .collect(joining(", ")))
        .collect(joining(" or "));
  }

  private Attempt attempt(List<String> formats, List<String> values, Target target) {
    Attempt plain = attempt(formats, formats, values, target);
    return plain.hasShortYear()
            && plain.seconds.stream().anyMatch(second -> yearOf(second) > Strptime.LAST_SHORT_YEAR)
        ? attempt(formats, formats.stream().map(Strptime::of).toList(), values, target)
        : plain;
  }

  private Attempt attempt(
      List<String> formats, List<String> written, List<String> values, Target target) {
    TimeParser parser = parser(written);
    List<Long> seconds = new ArrayList<>();
    String failure = "";
    for (String value : values) {
      if (reads(parser, value, target)) {
        seconds.add(target == Target.TIME ? 0 : parser.epochSecond());
      } else if (failure.isEmpty()) {
        failure = quote(value) + " cannot be read: " + parser.failure();
      }
    }
    return new Attempt(formats, written, seconds, failure);
  }

  private TimeParser parser(List<String> formats) {
    TimeParser parser =
        TimeFormat.of(formats, zone == null ? ZoneOffset.UTC : zone, Locale.ENGLISH).newParser();
    parser.reference(reference);
    return parser;
  }

  private static boolean reads(TimeParser parser, String value, Target target) {
    byte[] bytes = value.getBytes(UTF_8);
    return parser.parse(bytes, 0, bytes.length, target);
  }
}
