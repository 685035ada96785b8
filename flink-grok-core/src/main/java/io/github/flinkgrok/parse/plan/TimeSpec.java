package io.github.flinkgrok.parse.plan;

import io.github.flinkgrok.event.Timing;
import io.github.flinkgrok.parse.convert.TimeContext;
import java.io.Serializable;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * How times are read.
 *
 * @param reference null for the time of the file, the record or the clock
 * @param searches how {@code _time} is found, for each timing that an event can carry
 */
@Internal
public record TimeSpec(
    ZoneId zone, Locale locale, @Nullable Instant reference, Map<Timing, TimeSearch> searches)
    implements Serializable {

  public TimeContext newContext() {
    return new TimeContext(zone, locale, reference);
  }
}
