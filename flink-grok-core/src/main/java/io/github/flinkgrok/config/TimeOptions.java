package io.github.flinkgrok.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.event.Timing;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.parse.plan.TimeBound;
import io.github.flinkgrok.parse.plan.TimeSearch;
import io.github.flinkgrok.parse.plan.TimeSpec;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import io.github.flinkgrok.time.TimeFormat;
import io.github.flinkgrok.time.TimeParser;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the options that say how times are read, and how {@code _time} is found. */
final class TimeOptions {

  private static final String AN_INSTANT = "an instant such as 2026-01-01T00:00:00Z";

  private TimeOptions() {}

  /**
   * @param timings what the breaker's rules say, which holds where the options are silent
   */
  static TimeSpec read(Options options, List<Timing> timings) {
    ZoneId zone = zone(options);
    Locale locale =
        options
            .parsed(
                OptionCatalog.LOCALE.key(),
                "a language tag such as de or fr-CA",
                TimeOptions::locale)
            .orElse(Locale.forLanguageTag(OptionCatalog.LOCALE.defaultValue()));
    Map<Timing, TimeSearch> searches = new HashMap<>();
    searches.put(Timing.UNSET, search(options, locale, false));
    boolean searchIsSet =
        Stream.of(
                OptionCatalog.TIME_SOURCE.key(),
                OptionCatalog.TIME_ANCHOR.key(),
                OptionCatalog.TIME_FORMAT.key())
            .anyMatch(key -> options.text(key).isPresent());
    for (Timing timing : timings) {
      searches.computeIfAbsent(
          timing,
          rule -> search(options.orElse(rule.options()), locale, rule.current() && !searchIsSet));
    }
    Instant reference =
        options
            .parsed(OptionCatalog.TIME_REFERENCE.key(), AN_INSTANT, text -> instant(text, zone))
            .orElse(null);
    return new TimeSpec(zone, locale, reference, searches);
  }

  /** The formats of {@code key}, {@code key.2}, ..., each checked under its own name. */
  static List<String> formats(Options options, String key, ZoneId zone, Locale locale) {
    return options.numberedKeys(key).stream()
        .flatMap(
            each ->
                options
                    .parsed(
                        each,
                        "a time format",
                        format -> {
                          TimeFormat.of(List.of(format), zone, locale);
                          return format;
                        })
                    .stream())
        .toList();
  }

  private static TimeSearch search(Options options, Locale locale, boolean current) {
    ZoneId zone = zone(options);
    TimeFormat format =
        TimeFormat.of(
            formats(options, OptionCatalog.TIME_FORMAT.key(), zone, locale), zone, locale);
    try {
      format.checkFills(TimeParser.Target.INSTANT);
    } catch (SpecException e) {
      throw new SpecException("Option 'grok.time.format': " + e.getMessage(), e);
    }
    TimeBound earliest = bound(options, OptionCatalog.TIME_EARLIEST.key(), zone);
    TimeBound latest = bound(options, OptionCatalog.TIME_LATEST.key(), zone);
    if (earliest != null
        && latest != null
        && earliest.relative() == latest.relative()
        && earliest.millis() > latest.millis()) {
      throw Options.contradiction(
          OptionCatalog.TIME_EARLIEST.key(),
          OptionCatalog.TIME_LATEST.key(),
          "no time lies between them");
    }
    return new TimeSearch(
        current,
        FieldOptions.sources(options, OptionCatalog.TIME_SOURCE.key()),
        ExtractionOptions.expression(
                options,
                OptionCatalog.TIME_ANCHOR.key(),
                Dialect.REGEX,
                PatternLibrary.EMPTY,
                Extent.ANYWHERE)
            .orElse(null),
        format,
        options
            .number(OptionCatalog.TIME_SCAN_BYTES.key(), 1)
            .orElse(OptionCatalog.TIME_SCAN_BYTES.defaultValue()),
        earliest,
        latest);
  }

  private static @Nullable TimeBound bound(Options options, String key, ZoneId zone) {
    return options
        .parsed(
            key,
            AN_INSTANT + ", or a distance from the reference time such as -30d or +1week",
            text ->
                text.strip().matches("[+-].*")
                    ? TimeBound.relative(text.strip())
                    : new TimeBound(instant(text, zone).toEpochMilli(), false))
        .orElse(null);
  }

  private static Instant instant(String text, ZoneId zone) {
    TimeParser parser = TimeFormat.of(List.of(), zone, Locale.ENGLISH).newParser();
    byte[] bytes = text.getBytes(UTF_8);
    if (!parser.parse(bytes, 0, bytes.length, TimeParser.Target.INSTANT)) {
      throw new IllegalArgumentException(parser.failure());
    }
    return Instant.ofEpochSecond(parser.epochSecond(), parser.nano());
  }

  private static ZoneId zone(Options options) {
    return options
        .parsed(
            OptionCatalog.TIMEZONE.key(),
            "a zone such as Europe/Berlin, UTC or +02:00",
            text ->
                ZoneId.of(
                    ZoneId.getAvailableZoneIds().stream()
                        .filter(text.strip()::equalsIgnoreCase)
                        .findAny()
                        .orElse(text.strip())))
        .orElse(ZoneId.of(OptionCatalog.TIMEZONE.defaultValue()).normalized());
  }

  private static Locale locale(String tag) {
    Locale locale = new Locale.Builder().setLanguageTag(tag.strip().replace('_', '-')).build();
    if (locale.getLanguage().isEmpty()
        || Arrays.stream(Locale.getAvailableLocales())
            .noneMatch(known -> known.getLanguage().equals(locale.getLanguage()))) {
      throw new IllegalArgumentException("an unknown language");
    }
    return locale;
  }
}
