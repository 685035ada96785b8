package io.github.flinkgrok.parse;

import io.github.flinkgrok.time.TimeFormat;
import io.github.flinkgrok.time.TimeReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The zone, locale and reference time that all the time readers of one parser share. */
final class Times {
  private static final long CLOCK = Long.MIN_VALUE;

  private final TimeSpec spec;
  private final List<TimeReader> readers = new ArrayList<>();
  private long reference;

  Times(TimeSpec spec) {
    this.spec = spec;
    Instant fixed = spec.reference();
    reference = fixed == null ? CLOCK : fixed.toEpochMilli();
  }

  TimeFormat format(List<String> formats) {
    return TimeFormat.of(formats, spec.zone(), spec.locale());
  }

  /** Keeps a reader's reference time up to date. */
  <T extends TimeReader> T share(T reader) {
    readers.add(reader);
    if (reference != CLOCK) {
      reader.reference(reference);
    }
    return reader;
  }

  void setReference(long epochMillis) {
    if (spec.reference() == null) {
      reference = epochMillis;
      for (int i = 0; i < readers.size(); i++) {
        readers.get(i).reference(epochMillis);
      }
    }
  }

  long reference() {
    return reference == CLOCK ? System.currentTimeMillis() : reference;
  }
}
