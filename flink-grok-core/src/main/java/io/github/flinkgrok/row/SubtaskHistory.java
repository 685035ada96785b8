package io.github.flinkgrok.row;

import java.util.List;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.api.common.typeutils.base.array.LongPrimitiveArraySerializer;
import org.jspecify.annotations.Nullable;

/** Keeps what a stream's {@link RowPipeline} remembers in its operator's state. */
@Internal
public final class SubtaskHistory {
  /** Version 1, in which each element is a count of rejects and the time when it began. */
  private static final ListStateDescriptor<long[]> COUNTS =
      new ListStateDescriptor<>("grok-rejects-1", LongPrimitiveArraySerializer.INSTANCE);

  private static final ListStateDescriptor<byte[]> HISTORIES =
      new ListStateDescriptor<>("grok-history", BytePrimitiveArraySerializer.INSTANCE);
  private static final ListStateDescriptor<byte[]> KEYS =
      new ListStateDescriptor<>("grok-times-by-key", BytePrimitiveArraySerializer.INSTANCE);

  private final RowPipeline pipeline;
  private final ListState<byte[]> histories;
  private final @Nullable ListState<byte[]> keys;

  /**
   * Restores the pipeline.
   *
   * @param keyed whether {@link RowPipeline#startKey} is used. The keys' times are union state, as
   *     the operator need not be keyed itself. Flink takes no checkpoint of that while only some
   *     subtasks have finished, so it must come after a shuffle
   */
  public SubtaskHistory(OperatorStateStore state, RowPipeline pipeline, boolean keyed)
      throws Exception {
    this.pipeline = pipeline;
    if (state.getRegisteredStateNames().contains(COUNTS.getName())) {
      ListState<long[]> counts = state.getListState(COUNTS);
      for (long[] saved : counts.get()) {
        pipeline.restore(InputHistory.of(new RejectCounter.State(saved[0], saved[1]), false));
      }
      counts.clear();
    }
    histories = state.getListState(HISTORIES);
    for (byte[] saved : histories.get()) {
      pipeline.restore(InputHistory.fromBytes(saved));
    }
    keys = keyed ? state.getUnionListState(KEYS) : null;
    if (keys != null) {
      for (byte[] saved : keys.get()) {
        pipeline.keys.add(saved);
      }
    }
  }

  public void snapshot() throws Exception {
    histories.update(List.of(pipeline.history().toBytes()));
    if (keys != null) {
      keys.update(List.of(pipeline.keys.toBytes()));
    }
  }
}
