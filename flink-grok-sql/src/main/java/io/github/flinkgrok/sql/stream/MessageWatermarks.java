package io.github.flinkgrok.sql.stream;

import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkAlignmentParams;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * The table's watermark strategy, which reads rows, for the input connector, which has messages.
 * The connector runs one generator for each partition, and so knows of those that are behind.
 */
final class MessageWatermarks implements WatermarkStrategy<RowData> {
  private static final long serialVersionUID = 1L;

  /**
   * Saves parsing each message twice. Flink emits a record before it shows it to the generator, so
   * a chained {@link MessageOperator} has just parsed it, on the same thread.
   */
  private static final ThreadLocal<@Nullable List<RowData>> PARSED = new ThreadLocal<>();

  private final StreamPlan plan;
  private final WatermarkStrategy<RowData> ofRows;

  MessageWatermarks(StreamPlan plan, WatermarkStrategy<RowData> ofRows) {
    this.plan = plan;
    this.ofRows = ofRows;
  }

  /** Leaves the rows of the current message for its generator. */
  static void offer(List<RowData> rows) {
    PARSED.set(rows);
  }

  @Override
  public WatermarkGenerator<RowData> createWatermarkGenerator(
      WatermarkGeneratorSupplier.Context context) {
    return new Generator(ofRows.createWatermarkGenerator(context));
  }

  @Override
  public @Nullable WatermarkAlignmentParams getAlignmentParameters() {
    return ofRows.getAlignmentParameters();
  }

  private final class Generator implements WatermarkGenerator<RowData> {
    private final WatermarkGenerator<RowData> rowGenerator;
    private @Nullable Unchained unchained;

    Generator(WatermarkGenerator<RowData> rowGenerator) {
      this.rowGenerator = rowGenerator;
    }

    @Override
    public void onEvent(RowData message, long timestamp, WatermarkOutput output) {
      List<RowData> rows = PARSED.get();
      PARSED.set(null);
      if (rows == null) {
        rows = parse(message, timestamp);
      }
      for (int i = 0; i < rows.size(); i++) {
        rowGenerator.onEvent(rows.get(i), timestamp, output);
      }
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {
      rowGenerator.onPeriodicEmit(output);
    }

    private List<RowData> parse(RowData message, long timestamp) {
      byte[] bytes = MessageLayout.bytes(message);
      if (bytes == null) {
        return List.of();
      }
      if (unchained == null) {
        unchained = new Unchained(new MessageLines(plan.breaker()), new LinePreview(plan));
      }
      String partition = plan.layout().partition(message);
      unchained.preview.start(message, timestamp, partition);
      unchained
          .lines
          .of(bytes, plan.layout().source(message, partition))
          .forEach(unchained.preview::add);
      return unchained.preview.rows();
    }
  }

  /** What a generator needs if the operator runs in another task. */
  private record Unchained(MessageLines lines, LinePreview preview) {}
}
