package io.github.flinkgrok.sql;

import static java.util.Objects.requireNonNull;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Place;
import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** Gives exactly one row for each input, however many events its breaker finds there. */
@Internal
public final class OneRowCall extends CompiledCall implements EventSink {
  private static final long serialVersionUID = 1L;

  private final int arity;
  private transient int events;
  private transient @Nullable Event firstEvent;
  private transient @Nullable Reject firstReject;
  private transient @Nullable Event envelopeOfReject;

  OneRowCall(FunctionSignature signature, BoundSpec spec, LogicalType resultType) {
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
    firstEvent = null;
    firstReject = null;
    envelopeOfReject = null;
    breakUp(input, this);
    if (events == 0) {
      parseBlank(input);
    }
    if (events > 1) {
      pipeline.reject(rejectWhole(input));
    } else if (firstEvent != null) {
      pipeline.conclude(firstEvent, firstReject);
    } else if (envelopeOfReject != null) {
      pipeline.rejectInEnvelope(requireNonNull(firstReject), envelopeOfReject);
    } else {
      pipeline.reject(requireNonNull(firstReject));
    }
  }

  @Override
  public void event(Event event) {
    if (events++ == 0) {
      firstEvent = event;
      firstReject = pipeline.parse(event);
    }
  }

  @Override
  public void reject(Reject reject) {
    if (events++ == 0) {
      firstReject = reject;
    }
  }

  @Override
  public void rejectInEnvelope(Reject reject, Event known) {
    envelopeOfReject = known;
    reject(reject);
  }

  /** A breaker skips blank text, but a function must still match it or reject it. */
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
