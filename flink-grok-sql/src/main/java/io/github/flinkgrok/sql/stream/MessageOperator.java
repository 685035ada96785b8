package io.github.flinkgrok.sql.stream;

import io.github.flinkgrok.datastream.OperatorFactory;
import io.github.flinkgrok.row.SubtaskHistory;
import java.io.IOException;
import java.util.List;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;

/** The operator next to the input, which sees each partition's messages in order. */
abstract class MessageOperator extends OperatorFactory.Operator<RowData, RowData> {
  private static final long serialVersionUID = 1L;

  abstract static class Factory extends OperatorFactory<RowData, RowData> {
    private static final long serialVersionUID = 1L;

    private final StreamPlan plan;
    private final boolean bounded;

    Factory(StreamPlan plan, boolean bounded) {
      this.plan = plan;
      this.bounded = bounded;
    }
  }

  final StreamPlan plan;
  private final boolean bounded;

  @SuppressWarnings("NullAway.Init") // Flink calls initializeState first.
  private SubtaskHistory history;

  @SuppressWarnings("NullAway.Init") // The same.
  private ListState<byte[]> savedRowTimes;

  MessageOperator(Factory settings, StreamOperatorParameters<RowData> parameters) {
    super(parameters);
    plan = settings.plan;
    bounded = settings.bounded;
  }

  abstract LastRowTimes rowTimes();

  /** Emits what the message gives, and returns the rows that advance its partition's watermark. */
  abstract List<RowData> process(StreamRecord<RowData> message, byte[] bytes, String partition)
      throws IOException;

  @Override
  public void processElement(StreamRecord<RowData> element) throws IOException {
    RowData message = element.getValue();
    byte[] bytes = MessageLayout.bytes(message);
    if (bytes != null) {
      List<RowData> rows = process(element, bytes, plan.layout().partition(message));
      if (plan.watermarked()) {
        MessageWatermarks.offer(rows);
      }
    }
  }

  /**
   * After a rescale any subtask may read any partition, which calls for union state. But Flink
   * takes no checkpoint of that once some subtasks have finished, as those of a bounded input do.
   */
  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    OperatorStateStore store = context.getOperatorStateStore();
    history = new SubtaskHistory(store, rowTimes().pipeline, /* keyed= */ !bounded);
    savedRowTimes =
        bounded
            ? store.getListState(rowTimesState("bounded"))
            : store.getUnionListState(rowTimesState("unbounded"));
    rowTimes().restore(savedRowTimes.get(), bounded ? null : getRuntimeContext().getTaskInfo());
  }

  private static ListStateDescriptor<byte[]> rowTimesState(String mode) {
    return new ListStateDescriptor<>(
        "grok-row-times-" + mode, BytePrimitiveArraySerializer.INSTANCE);
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    history.snapshot();
    savedRowTimes.update(rowTimes().save());
  }
}
