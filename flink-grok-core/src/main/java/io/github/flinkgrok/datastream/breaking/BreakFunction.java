package io.github.flinkgrok.datastream.breaking;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.datastream.BytesSelector;
import io.github.flinkgrok.datastream.EventCopy;
import io.github.flinkgrok.datastream.StreamEvent;
import io.github.flinkgrok.datastream.StreamEventType;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Reject;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.functions.FlatMapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.ResultTypeQueryable;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/** Breaks each record on its own, and so holds nothing between records. */
@Internal
public final class BreakFunction<T>
    implements FlatMapFunction<T, StreamEvent<T>>, ResultTypeQueryable<StreamEvent<T>> {
  private static final long serialVersionUID = 1L;

  private final TypeInformation<T> type;
  private final BytesSelector<T> bytes;
  private final BreakerSpec spec;
  private transient @Nullable Breaker breaker;

  public BreakFunction(TypeInformation<T> type, BytesSelector<T> bytes, BreakerSpec spec) {
    this.type = type;
    this.bytes = bytes;
    this.spec = spec;
  }

  @Override
  public void flatMap(T record, Collector<StreamEvent<T>> out) {
    byte[] text = bytes.bytes(record);
    if (text == null) {
      return;
    }
    if (breaker == null) {
      breaker = spec.newBreaker("");
    }
    EventSink sink =
        new EventSink() {
          @Override
          public void event(Event event) {
            out.collect(new EventCopy(event).in(record));
          }

          @Override
          public void reject(Reject reject) {
            out.collect(new EventCopy(reject).in(record));
          }

          @Override
          public void rejectInEnvelope(Reject reject, Event known) {
            out.collect(new EventCopy(reject, known).in(record));
          }
        };
    breaker.cutWhole(text, 0, text.length, sink);
  }

  @Override
  public TypeInformation<StreamEvent<T>> getProducedType() {
    return new StreamEventType<>(type, spec);
  }
}
