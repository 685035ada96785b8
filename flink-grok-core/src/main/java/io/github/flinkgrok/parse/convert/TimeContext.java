package io.github.flinkgrok.parse.convert;

import io.github.flinkgrok.time.PreviousTimes;
import io.github.flinkgrok.time.TimeFormat;
import io.github.flinkgrok.time.TimeReader;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** The zone, locale and reference time that all the time readers of one parser share. */
@Internal
public final class TimeContext {
  private static final long CLOCK = Long.MIN_VALUE;

  private final ZoneId zone;
  private final Locale locale;
  private final boolean referenceIsFixed;
  private final List<TimeReader> readers = new ArrayList<>();
  private final PreviousTimes previous = new PreviousTimes();
  private long reference;

  /**
   * @param fixed the reference time, if the user has set one
   */
  public TimeContext(ZoneId zone, Locale locale, @Nullable Instant fixed) {
    this.zone = zone;
    this.locale = locale;
    referenceIsFixed = fixed != null;
    reference = fixed == null ? CLOCK : fixed.toEpochMilli();
  }

  TimeFormat format(List<String> formats) {
    return TimeFormat.of(formats, zone, locale);
  }

  public PreviousTimes previous() {
    return previous;
  }

  /** Keeps a reader up to date with the reference time, and with its column's previous time. */
  public <T extends TimeReader> T share(String column, T reader) {
    reader.follow(previous.of(column));
    readers.add(reader);
    if (reference != CLOCK) {
      reader.reference(reference);
    }
    return reader;
  }

  public void setReference(long epochMillis) {
    if (!referenceIsFixed) {
      reference = epochMillis;
      for (int i = 0; i < readers.size(); i++) {
        readers.get(i).reference(epochMillis);
      }
    }
  }

  public long reference() {
    return reference == CLOCK ? System.currentTimeMillis() : reference;
  }
}
