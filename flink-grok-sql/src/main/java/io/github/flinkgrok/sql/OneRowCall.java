package io.github.flinkgrok.sql;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** Gives exactly one row for each input, however many events its breaker finds there. */
public final class OneRowCall extends CompiledCall {
  private static final long serialVersionUID = 1L;

  private final int arity;
  private transient int events;
  private transient @Nullable Reject firstReject;

  OneRowCall(Signature signature, BoundSpec spec, LogicalType resultType) {
    super(signature, spec, resultType);
    arity = spec.plan().rowType().getFieldCount();
  }

  @Override
  public void eval(@Nullable StringData input) {
    if (input == null) {
      collect(new GenericRowData(arity));
      return;
    }
    events = 0;
    firstReject = null;
    breakUp(input);
    if (events == 0) {
      parseBlank(input);
    }
    Reject reject = events > 1 ? rejectWhole(input) : firstReject;
    if (reject != null) {
      rejects.count(reject);
      parser.writeReject(reject, sink);
    }
    collect(sink.row());
  }

  @Override
  public void event(Event event) {
    if (events++ == 0) {
      firstReject = parser.parse(event, sink);
    }
  }

  @Override
  public void reject(Reject reject) {
    if (events++ == 0) {
      firstReject = reject;
    }
  }

  /** To a breaker a blank text is no event, but here it too must match or be a reject. */
  private void parseBlank(StringData input) {
    byte[] bytes = input.toBytes();
    Event blank = new Event();
    blank.set(bytes, 0, bytes.length, 1, 0);
    event(blank);
  }

  private Reject rejectWhole(StringData input) {
    Place start = new Place("", 1, 0);
    return firstReject != null && firstReject.reason() == Reason.TOO_LONG
        ? new Reject(input.toString(), Reason.TOO_LONG, firstReject.detail(), start)
        : new Reject(
            input.toString(),
            Reason.MALFORMED,
            "the input holds " + events + " events; GROK_EVENTS gives a row for each",
            start);
  }
}
