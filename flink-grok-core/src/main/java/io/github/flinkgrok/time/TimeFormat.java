package io.github.flinkgrok.time;

import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.time.TimeParser.Target;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** How times are written: formats to try in order, a zone and a locale. Immutable. */
@Internal
public final class TimeFormat implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final int LONGEST_FORMAT = 1000;

  static final String AUTO = "auto";

  private final transient Settings settings;
  private final transient List<TimeLayout> layouts;

  private TimeFormat(Settings settings) {
    this.settings = settings;
    Names names = Names.of(settings.locale());
    Zones zones = new Zones(settings.zone());
    this.layouts = settings.formats().stream().map(each -> compile(each, names, zones)).toList();
  }

  /**
   * Compiles formats.
   *
   * @param formats each a java.time pattern, a strptime pattern, {@code epoch-seconds}, {@code
   *     epoch-millis} or {@code auto}; none means {@code auto}
   * @param zone the zone of times that have none, and the meaning of names such as CST
   * @param locale the language of month and weekday names; English is always understood
   * @throws SpecException if a format is bad
   */
  public static TimeFormat of(List<String> formats, ZoneId zone, Locale locale) {
    return new TimeFormat(
        new Settings(formats.isEmpty() ? List.of(AUTO) : List.copyOf(formats), zone, locale));
  }

  /**
   * Checks at planning that every format has what the target needs.
   *
   * @throws SpecException if one has not, as {@code HH:mm} has no date
   */
  public void checkFills(Target target) {
    boolean needsClock = target == Target.TIME;
    for (int i = 0; i < layouts.size(); i++) {
      if ((layouts.get(i).fields() & (needsClock ? TimeField.CLOCK : TimeField.DATE)) == 0) {
        throw new SpecException(
            "The time format %s has no %s, so it cannot fill a %s."
                .formatted(
                    Messages.quote(settings.formats().get(i)),
                    needsClock ? "time of day" : "date",
                    needsClock || target == Target.DATE ? target : "TIMESTAMP"));
      }
    }
  }

  public TimeParser newParser() {
    return new TimeParser(settings.formats(), layouts, settings.zone());
  }

  public TimeFinder newFinder() {
    return new TimeFinder(layouts, settings.zone());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof TimeFormat format && settings.equals(format.settings);
  }

  @Override
  public int hashCode() {
    return settings.hashCode();
  }

  @Override
  public String toString() {
    return settings.formats() + " in " + settings.zone() + ", " + settings.locale();
  }

  private static TimeLayout compile(String format, Names names, Zones zones) {
    if (format.length() > LONGEST_FORMAT) {
      throw new SpecException(
          "The time format %s is longer than %s characters."
              .formatted(Messages.quote(format), LONGEST_FORMAT));
    }
    String pattern = format.strip();
    return switch (pattern.toLowerCase(Locale.ROOT)) {
      case AUTO -> new AutoLayout(names, zones, /* isoOnly= */ false);
      case "iso8601" -> new AutoLayout(names, zones, /* isoOnly= */ true);
      case "epoch-seconds", "unix" -> EpochLayout.SECONDS;
      case "epoch-millis", "unix_ms" -> EpochLayout.MILLIS;
      case "tai64n" -> throw new SpecException("The time format TAI64N is not supported.");
      default ->
          StrptimePattern.isOne(pattern)
              ? StrptimePattern.compile(pattern, names, zones)
              : JavaPattern.compile(pattern, names, zones);
    };
  }

  private Object writeReplace() {
    return settings;
  }

  /** What is serialized; the layouts are compiled again from it. */
  private record Settings(List<String> formats, ZoneId zone, Locale locale)
      implements Serializable {
    private Object readResolve() {
      return new TimeFormat(this);
    }
  }
}
