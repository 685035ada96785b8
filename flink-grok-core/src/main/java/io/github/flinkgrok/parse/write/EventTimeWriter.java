package io.github.flinkgrok.parse.write;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Timing;
import io.github.flinkgrok.parse.convert.ColumnSink;
import io.github.flinkgrok.parse.convert.TimeValues;
import io.github.flinkgrok.parse.extract.Fault;
import io.github.flinkgrok.parse.plan.Column;
import io.github.flinkgrok.regex.Outcome;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes {@code _time}, searched for as the rule that cut the event says. */
final class EventTimeWriter implements ColumnWriter {
  private final Column column;
  private final Map<Timing, TimeSeeker> seekers;
  private final TimeValues values;
  private Timing timing = Timing.UNSET;
  private TimeSeeker seeker;

  EventTimeWriter(Column column, Map<Timing, TimeSeeker> seekers) {
    this.column = column;
    this.seekers = seekers;
    values = new TimeValues(column.type());
    seeker = Objects.requireNonNull(seekers.get(timing));
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // A rule's events share one, and hashing it is slow.
  public @Nullable Fault write(Event event, ColumnSink sink) {
    if (event.timing() != timing) {
      TimeSeeker other = seekers.get(event.timing());
      if (other == null) {
        return new Fault(
            Reason.BAD_VALUE,
            "column '_time' cannot be read: the event is from a breaker that this parser was not planned with",
            column.path());
      }
      timing = event.timing();
      seeker = other;
    }
    Outcome found = seeker.seek(event);
    if (found == Outcome.LIMIT) {
      return new Fault(
          Reason.MATCH_LIMIT,
          "the anchor of '_time' needs too much work or memory on this event",
          column.path());
    }
    if (found != Outcome.MATCH) {
      return ColumnWriter.writeNull(column, sink);
    }
    values.write(seeker.epochSecond, seeker.nano, sink);
    return null;
  }
}
