package io.github.flinkgrok.cli.suggest.columns;

import static io.github.flinkgrok.cli.suggest.values.KnownTimes.reads;
import static io.github.flinkgrok.event.Messages.quote;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.github.flinkgrok.cli.suggest.sample.SuggestedOptions;
import io.github.flinkgrok.cli.suggest.values.KnownTimes;
import io.github.flinkgrok.cli.suggest.values.KnownTimes.Kind;
import io.github.flinkgrok.cli.suggest.values.Lists;
import io.github.flinkgrok.cli.suggest.values.Share;
import io.github.flinkgrok.convert.ddl.CreateTable;
import io.github.flinkgrok.time.TimeFormat;
import io.github.flinkgrok.time.TimeParser;
import io.github.flinkgrok.time.TimeParser.Target;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the type and formats of a column of times, and the order of its day, month and year. */
public final class TimeColumn {
  /** Any number of ten digits could be an epoch, so its name must say that it is one. */
  private static final Pattern TIME_NAME =
      Pattern.compile(
          "(?i:time|date|epoch|created|updated|^(?:ts?|rt|start|end|when)$|_(?:ts|at)$)|At$");

  /** Amounts, and words that merely hold "time" or "date". */
  private static final Pattern AMOUNT_NAME =
      Pattern.compile(
          "(?i)(?:up|run|life|cpu|response|elapsed)[_.-]?time|time[_.-]?(?:out|taken)|duration"
              + "|latency|count$|candidate|update_?id");

  private static final Pattern NUMBER = Pattern.compile("\\d+(?:\\.\\d+)?");
  private static final Pattern DIGITS = Pattern.compile("\\d+");
  private static final int MAX_FORMATS = 3;
  private static final int MAX_DATE_LENGTH = 10;

  /**
   * What some formats, which agree in the order of the date, make of the values.
   *
   * @param rare whether that order is one of {@link KnownTimes#RARE_DATES}
   * @param seconds the times of the values that they read
   * @param failure why they do not read the first other value
   */
  private record Attempt(List<String> formats, boolean rare, List<Long> seconds, String failure) {
    /** At midnight, the right order goes on by minutes and a wrong one by a month or a year. */
    long longSteps() {
      return IntStream.range(1, seconds.size())
          .filter(
              i -> Math.abs(seconds.get(i) - seconds.get(i - 1)) > Duration.ofHours(1).toSeconds())
          .count();
    }

    boolean hasShortYear() {
      return formats.stream().anyMatch(format -> format.matches("[^y]*yy[^y]*"));
    }

    boolean startsWithYear() {
      return formats.stream().anyMatch(format -> format.startsWith("yy"));
    }

    SuggestedOptions options(String column) {
      return SuggestedOptions.NONE.withList("fields." + column + ".format", formats);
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
    boolean namedAsTime = TIME_NAME.matcher(name).find() && !AMOUNT_NAME.matcher(name).find();
    List<String> some = Lists.spread(values, 500);
    List<String> times =
        some.stream()
            .filter(
                value ->
                    (namedAsTime || !NUMBER.matcher(value).matches()) && KnownTimes.isTime(value))
            .toList();
    if (!new Share(times.size(), some.size()).isMost()) {
      return Optional.empty();
    }
    // A DATE or a TIME would take a timestamp too, and keep half of it.
    List<Kind> kinds =
        oneOfEachShape(values)
            .filter(KnownTimes::isTime)
            .map(KnownTimes::kindOf)
            .distinct()
            .toList();
    return Optional.of(column(name, values, kinds.size() == 1 ? kinds.get(0) : Kind.TIMESTAMP));
  }

  private SuggestedColumn column(String name, List<String> values, Kind kind) {
    Optional<String> unpadded = Fractions.unpadded(values);
    if (unpadded.isPresent()) {
      return SuggestedColumn.text(
          name,
          "the %s after its seconds may be a count without its leading zeros, and no fraction"
              .formatted(quote(unpadded.get())));
    }
    if (kind == Kind.TIME) {
      return Fractions.endings(values).isEmpty()
          ? new SuggestedColumn(name, "TIME(3)")
          : SuggestedColumn.text(
              name, "a TIME would lose its fraction of a second before Flink 2.3");
    }
    List<Attempt> attempts = attempts(values);
    Attempt best = attempts.get(0);
    if (!new Share(best.seconds.size(), values.size()).isLarge()) {
      return SuggestedColumn.text(name, best.failure);
    }
    if (isInFuture(best)) {
      return SuggestedColumn.text(
          name, "its years of two digits would be read as years in the future");
    }
    List<String> examples = oneOfEachShape(values).toList();
    Share zoned =
        unaffected(
            examples, parser(best.formats), parser(best.formats, ZoneOffset.ofHours(1), reference));
    String type =
        kind == Kind.DATE
            ? "DATE"
            : zone != null || zoned.hits() > 0 ? "TIMESTAMP_LTZ(3)" : "TIMESTAMP(3)";
    if (attempts.stream().filter(each -> !each.rare && !each.startsWithYear()).count() > 1) {
      return SuggestedColumn.text(
          name,
          "the sample does not settle the order of day and month in %s. To read it as a time, declare it %s and set %s"
              .formatted(quote(needingFormat(values).get(0)), type, choices(name, attempts)));
    }
    List<String> notes = new ArrayList<>();
    if (attempts.size() > 1) {
      notes.add(
          "The sample does not settle the order of the date in %s. The table has %s, but %s would fit too."
              .formatted(
                  quote(needingFormat(values).get(0)),
                  choices(name, List.of(best)),
                  choices(name, attempts.subList(1, attempts.size()))));
    }
    long yearsEarlier = reference - Duration.ofDays(10_000).toMillis();
    if (!unaffected(examples, parser(best.formats), parser(best.formats, zoneOrUtc(), yearsEarlier))
        .isAll()) {
      notes.add(
          "Column %s has no year, so the file's time gives it one; 'grok.time.reference' overrides that."
              .formatted(quote(name)));
    }
    if (zone == null && zoned.hits() > 0 && !zoned.isAll()) {
      notes.add(
          "Only some times in column %s have a zone. The others are in UTC, unless --timezone is set."
              .formatted(quote(name)));
    }
    return new SuggestedColumn(name, type, best.options(name), notes);
  }

  /** Of the values that the first parser reads, those that the second reads as the same time. */
  private static Share unaffected(List<String> values, TimeParser first, TimeParser second) {
    List<String> read =
        values.stream().filter(value -> reads(first, value, Target.INSTANT)).toList();
    return Share.of(
        read,
        value ->
            reads(first, value, Target.INSTANT)
                && reads(second, value, Target.INSTANT)
                && first.epochSecond() == second.epochSecond());
  }

  /**
   * The orders of the date that the values leave open, the likeliest first. A rare order never
   * rules out a usual one that reads the same values.
   */
  private List<Attempt> attempts(List<String> values) {
    List<String> unread = needingFormat(values);
    List<String> examples = oneOfEachShape(unread).limit(MAX_FORMATS).toList();
    List<Attempt> attempts = new ArrayList<>(List.of(attempt(List.of(), false, values)));
    for (String date : Lists.concat(KnownTimes.DATES, KnownTimes.RARE_DATES)) {
      List<String> formats =
          examples.stream()
              .flatMap(example -> formatOf(example, date).stream())
              .distinct()
              .toList();
      if (!formats.isEmpty()) {
        boolean rare = KnownTimes.RARE_DATES.contains(date);
        Attempt alone = attempt(formats, rare, values);
        Attempt orAuto = attempt(Lists.concat(formats, List.of("auto")), rare, values);
        attempts.add(orAuto.seconds.size() > alone.seconds.size() ? orAuto : alone);
      }
    }
    Comparator<Attempt> evidence =
        Comparator.<Attempt>comparingInt(each -> -each.seconds.size())
            .thenComparing(this::isInFuture)
            .thenComparingLong(Attempt::longSteps);
    int mostRead = Collections.min(attempts, evidence).seconds.size();
    Attempt usual = attempts.stream().filter(each -> !each.rare).min(evidence).orElseThrow();
    return attempts.stream()
        .filter(each -> each.seconds.size() == mostRead && evidence.compare(each, usual) <= 0)
        .sorted(evidence.thenComparing(Attempt::rare).thenComparingLong(each -> -latest(each)))
        .toList();
  }

  private List<String> needingFormat(List<String> values) {
    TimeParser auto = parser(List.of());
    return values.stream().filter(value -> !reads(auto, value, Target.INSTANT)).toList();
  }

  private Optional<String> formatOf(String value, String date) {
    TimeParser dateAlone = parser(List.of(date));
    boolean startsWithDate =
        IntStream.rangeClosed(1, Math.min(value.length(), MAX_DATE_LENGTH))
            .anyMatch(end -> reads(dateAlone, value.substring(0, end), Target.DATE));
    return KnownTimes.formatsWith(date).stream()
        .filter(format -> startsWithDate && reads(parser(List.of(format)), value, Target.INSTANT))
        .findFirst();
  }

  /** By more than a year, so that a swap of day and month does not count. */
  private boolean isInFuture(Attempt attempt) {
    return attempt.hasShortYear()
        && latest(attempt) > reference / 1000 + Duration.ofDays(366).toSeconds();
  }

  private static long latest(Attempt attempt) {
    return attempt.seconds.stream().max(Long::compare).orElse(0L);
  }

  /** The first value for each way of writing, the most frequent way first. */
  private static Stream<String> oneOfEachShape(List<String> values) {
    return values.stream()
        .collect(groupingBy(value -> DIGITS.matcher(value).replaceAll("0")))
        .values()
        .stream()
        .sorted(Comparator.comparingInt(alike -> -alike.size()))
        .map(alike -> alike.get(0));
  }

  /** Each as it would stand in the table's options. */
  private static String choices(String column, List<Attempt> attempts) {
    return attempts.stream()
        .map(
            each ->
                each.options(column).map().entrySet().stream()
                    .map(
                        option ->
                            CreateTable.literal(option.getKey())
                                + " = "
                                + CreateTable.literal(option.getValue()))
                    .collect(joining(", ")))
        .collect(joining(" or "));
  }

  private Attempt attempt(List<String> formats, boolean rare, List<String> values) {
    TimeParser parser = parser(formats);
    List<Long> seconds = new ArrayList<>();
    String failure = "";
    for (String value : values) {
      if (reads(parser, value, Target.INSTANT)) {
        seconds.add(parser.epochSecond());
      } else if (failure.isEmpty()) {
        failure = quote(value) + " cannot be read: " + parser.failure();
      }
    }
    return new Attempt(formats, rare, seconds, failure);
  }

  private ZoneId zoneOrUtc() {
    return Objects.requireNonNullElse(zone, ZoneOffset.UTC);
  }

  private TimeParser parser(List<String> formats) {
    return parser(formats, zoneOrUtc(), reference);
  }

  private static TimeParser parser(List<String> formats, ZoneId zone, long reference) {
    TimeParser parser = TimeFormat.of(formats, zone, Locale.ENGLISH).newParser();
    parser.reference(reference);
    return parser;
  }
}
