package io.github.flinkgrok.parse.write;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Timing;
import io.github.flinkgrok.parse.convert.ColumnSink;
import io.github.flinkgrok.parse.convert.TimeValues;
import io.github.flinkgrok.parse.extract.Fault;
import io.github.flinkgrok.parse.plan.Column;
import java.util.Map;
import java.util.Objects;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** Writes {@code _time}, searched for as the rule that cut the event says. */
@Internal
public final class EventTimeWriter implements ColumnWriter {
  private final Column column;
  private final Map<Timing, TimeSeeker> seekers;
  private final TimeValues values;
  private Timing timing = Timing.UNSET;
  private TimeSeeker seeker;

  public EventTimeWriter(Column column, Map<Timing, TimeSeeker> seekers) {
    this.column = column;
    this.seekers = seekers;
    values = new TimeValues(column.type());
    seeker = seekerOf(timing);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // A rule's events share one, and hashing it is slow.
  public @Nullable Fault write(Event event, ColumnSink sink) {
    if (event.timing() != timing) {
      timing = event.timing();
      seeker = seekerOf(timing);
    }
    if (!seeker.seek(event)) {
      return ColumnWriter.writeNull(column, sink);
    }
    values.write(seeker.epochSecond, seeker.nano, sink);
    return null;
  }

  private TimeSeeker seekerOf(Timing rule) {
    return Objects.requireNonNull(seekers.get(rule), "The event is from another spec's breaker");
  }
}
