package io.github.flinkgrok.datastream.breaking;

import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.datastream.BytesSelector;
import io.github.flinkgrok.datastream.EventCopy;
import io.github.flinkgrok.datastream.StreamEvent;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Reject;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.jspecify.annotations.Nullable;

/** Emits each key's events and rejects as {@link StreamEvent}s. */
@Internal
public final class BreakOperator<T> extends AbstractBreakOperator<T, StreamEvent<T>> {
  private static final long serialVersionUID = 1L;

  public static final class Factory<T> extends AbstractBreakOperator.Factory<T, StreamEvent<T>> {
    private static final long serialVersionUID = 1L;

    public Factory(
        TypeInformation<T> type, BytesSelector<T> bytes, boolean lines, BreakerSpec spec) {
      super(type, bytes, lines, spec);
    }

    @Override
    protected BreakOperator<T> create(StreamOperatorParameters<StreamEvent<T>> parameters) {
      return new BreakOperator<>(this, parameters);
    }

    @Override
    public Class<BreakOperator> getStreamOperatorClass(ClassLoader classes) {
      return BreakOperator.class;
    }
  }

  private BreakOperator(Factory<T> settings, StreamOperatorParameters<StreamEvent<T>> parameters) {
    super(settings, parameters);
  }

  @Override
  public void event(Object key, Event event, Arrival<T> first) {
    output.collect(stamped(new EventCopy(event).in(first.record()), first.timestamp()));
  }

  @Override
  public void reject(Object key, Reject reject, @Nullable Event known, Arrival<T> first) {
    EventCopy copy = known == null ? new EventCopy(reject) : new EventCopy(reject, known);
    output.collect(stamped(copy.in(first.record()), first.timestamp()));
  }
}
