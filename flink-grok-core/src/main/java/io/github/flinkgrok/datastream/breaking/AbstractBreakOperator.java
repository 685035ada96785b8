package io.github.flinkgrok.datastream.breaking;

import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.datastream.BytesSelector;
import io.github.flinkgrok.datastream.OperatorFactory;
import io.github.flinkgrok.datastream.SavedKey;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.state.ValueState;
import org.apache.flink.api.common.state.ValueStateDescriptor;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.runtime.jobgraph.JobType;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.OperatorAttributes;
import org.apache.flink.streaming.api.operators.OperatorAttributesBuilder;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.jspecify.annotations.Nullable;

/**
 * Breaks each key's bytes into events. Active keys live on the heap, and are written to keyed state
 * only for a checkpoint, so the cost of a record depends neither on the state backend nor on the
 * size of the pending event.
 */
@Internal
public abstract class AbstractBreakOperator<T, O> extends OperatorFactory.Operator<T, O>
    implements BoundedOneInput, KeyedEventSink<T> {
  private static final long serialVersionUID = 1L;
  private static final String STATE = "grok-breaker";

  /** Holds what is to be broken, and how. */
  public abstract static class Factory<T, O> extends OperatorFactory<T, O> {
    private static final long serialVersionUID = 1L;

    private final TypeInformation<T> type;
    private final BytesSelector<T> bytes;
    private final boolean lines;
    private final BreakerSpec spec;

    /**
     * @param lines whether each record is a line, or else a chunk that may end anywhere
     */
    protected Factory(
        TypeInformation<T> type, BytesSelector<T> bytes, boolean lines, BreakerSpec spec) {
      this.type = type;
      this.bytes = bytes;
      this.lines = lines;
      this.spec = spec;
    }

    /** In batch mode Flink would sort by key and timestamp, which shuffles a key's lines. */
    @Override
    public OperatorAttributes getOperatorAttributes() {
      return new OperatorAttributesBuilder().setInternalSorterSupported(true).build();
    }
  }

  private final Factory<T, O> settings;
  private final TypeSerializer<T> records;
  private final boolean objectsAreReused;
  private final boolean batch;
  private final KeyStream.Context<T> context;

  /** In access order: the key that has been silent longest comes first. */
  private final Map<Object, KeyStream<T>> active = new LinkedHashMap<>(16, 0.75f, true);

  @SuppressWarnings("NullAway.Init") // Flink calls open first.
  private ValueState<SavedKey<T>> state;

  protected AbstractBreakOperator(Factory<T, O> settings, StreamOperatorParameters<O> parameters) {
    super(parameters);
    this.settings = settings;
    records = getRuntimeContext().createSerializer(settings.type);
    objectsAreReused = getRuntimeContext().isObjectReuseEnabled();
    batch = getContainingTask().getEnvironment().getJobType() == JobType.BATCH;
    context =
        new KeyStream.Context<>(
            new BreakerPool(settings.spec),
            new SilenceClock(settings.spec.flushTimeout()),
            new HeldWatermark(output),
            this);
  }

  @Override
  public void open() throws Exception {
    state =
        getPartitionedState(new ValueStateDescriptor<>(STATE, new SavedKey.Serializer<>(records)));
    getMetricGroup().addGroup("grok").gauge("activeKeys", (Gauge<Integer>) active::size);
    for (Object key : savedKeys()) {
      setCurrentKey(key);
      SavedKey<T> saved = state.value();
      if (!saved.idle()) {
        active.put(key, new KeyStream<>(key, saved, context));
      }
    }
    if (!batch) {
      context
          .clock()
          .start(
              processingTimeService, getContainingTask().getEnvironment(), this::retireSilentKeys);
    }
  }

  @Override
  public void processElement(StreamRecord<T> element) throws IOException {
    T record = element.getValue();
    byte[] bytes = settings.bytes.bytes(record);
    if (bytes == null || (bytes.length == 0 && !settings.lines)) {
      return;
    }
    KeyStream<T> stream = active.get(getCurrentKey());
    if (stream == null) {
      Object key = getKeyedStateBackend().getKeySerializer().copy(getCurrentKey());
      stream = new KeyStream<>(key, state.value(), context);
      active.put(key, stream);
    }
    T kept = objectsAreReused ? records.copy(record) : record;
    stream.feed(kept, element.getTimestamp(), bytes, settings.lines);
  }

  @Override
  public void processWatermark(Watermark mark) {
    context.watermark().advance(mark.getTimestamp());
  }

  @Override
  public void processWatermarkStatus(WatermarkStatus status) {
    context.watermark().setIdle(status.isIdle());
  }

  /** Flink takes the keyed state's snapshot after this call. */
  @Override
  public void snapshotState(StateSnapshotContext snapshot) throws Exception {
    for (KeyStream<T> stream : active.values()) {
      SavedKey<T> changed = stream.saveChanges();
      if (changed != null) {
        store(stream.key, changed);
      }
    }
  }

  @Override
  public void endInput() throws IOException {
    for (Object key : savedKeys()) {
      setCurrentKey(key);
      if (!active.containsKey(key)) {
        active.put(key, new KeyStream<>(key, state.value(), context));
      }
      state.clear();
    }
    for (KeyStream<T> stream : active.values()) {
      stream.finish();
    }
    active.clear();
  }

  private void retireSilentKeys() throws IOException {
    for (Iterator<KeyStream<T>> streams = active.values().iterator(); streams.hasNext(); ) {
      KeyStream<T> stream = streams.next();
      if (!stream.isSilent()) {
        return;
      }
      streams.remove();
      store(stream.key, stream.retire());
    }
  }

  private void store(Object key, @Nullable SavedKey<T> saved) throws IOException {
    setCurrentKey(key);
    if (saved == null) {
      state.clear();
    } else {
      state.update(saved);
    }
  }

  /** Batch mode has neither checkpoints nor a flush timeout, so it never writes keyed state. */
  private List<Object> savedKeys() {
    if (batch) {
      return List.of();
    }
    try (Stream<Object> keys = getKeyedStateBackend().getKeys(STATE, VoidNamespace.INSTANCE)) {
      return keys.toList();
    }
  }
}
