package io.github.flinkgrok.parse;

import io.github.flinkgrok.event.Timing;
import java.io.Serializable;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How times are read.
 *
 * @param reference null for the time of the file, the record or the clock
 * @param searches how {@code _time} is found, for each timing that an event can carry
 */
public record TimeSpec(
    ZoneId zone, Locale locale, @Nullable Instant reference, Map<Timing, TimeSearch> searches)
    implements Serializable {}
