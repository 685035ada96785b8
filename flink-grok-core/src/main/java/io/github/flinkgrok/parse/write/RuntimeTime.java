package io.github.flinkgrok.parse.write;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Fields;
import io.github.flinkgrok.parse.convert.TimeContext;
import io.github.flinkgrok.parse.convert.TimeConversion;
import io.github.flinkgrok.parse.plan.Column;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.time.TimeFormat;
import io.github.flinkgrok.time.TimeParser;
import io.github.flinkgrok.time.TimeReader;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** The time that a container runtime gave the current event, which is that event's reference. */
@Internal
public final class RuntimeTime {
  private static final long CLOCK = Long.MIN_VALUE;

  private final TimeContext times;

  /** Null if events have no such time, or no column is a time. */
  private final @Nullable TimeParser parser;

  /** The time of the file or record, for an event without a valid time of the runtime. */
  private long inputReference = CLOCK;

  private boolean isKnown;

  public RuntimeTime(Plan plan, TimeContext times) {
    this.times = times;
    boolean readsTimes =
        plan.findsTime()
            || plan.columns.stream()
                .flatMap(Column::values)
                .anyMatch(each -> TimeConversion.handles(each.scalarType()));
    parser =
        readsTimes && !plan.spec.runtimeFields().isEmpty()
            ? TimeFormat.of(List.of(), ZoneOffset.UTC, Locale.ENGLISH).newParser()
            : null;
  }

  public void setInputReference(long epochMillis) {
    inputReference = epochMillis;
    times.setReference(epochMillis);
  }

  public void startEvent(Event event) {
    if (parser == null) {
      return;
    }
    int index = event.runtimeTime();
    Fields fields = event.envelopeFields();
    boolean wasKnown = isKnown;
    isKnown =
        index >= 0
            && parser.parse(
                fields.bytes(index),
                fields.start(index),
                fields.end(index),
                TimeParser.Target.INSTANT);
    if (isKnown) {
      long millis = 1000 * parser.epochSecond() + parser.nano() / 1_000_000;
      times.setReference(millis);
      times.previous().recordTime(millis);
    } else if (wasKnown) {
      times.setReference(inputReference == CLOCK ? System.currentTimeMillis() : inputReference);
    }
  }

  /** Null if the current event has none. */
  @Nullable TimeReader get() {
    return isKnown ? parser : null;
  }
}
