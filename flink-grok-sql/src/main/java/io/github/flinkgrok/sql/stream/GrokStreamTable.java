package io.github.flinkgrok.sql.stream;

import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.parse.plan.Plan;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.Projection;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsProjectionPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsReadingMetadata;
import org.apache.flink.table.connector.source.abilities.SupportsWatermarkPushDown;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.jspecify.annotations.Nullable;

/** A {@code grok-stream} table, with what the planner pushes into it. */
final class GrokStreamTable
    implements ScanTableSource,
        SupportsProjectionPushDown,
        SupportsReadingMetadata,
        SupportsWatermarkPushDown {
  private final InputConnector input;
  private final BreakerSpec breaker;
  private final Plan declared;
  private Plan projected;
  private List<String> metadata = List.of();
  private @Nullable WatermarkStrategy<RowData> watermarks;

  GrokStreamTable(InputConnector input, BreakerSpec breaker, Plan declared) {
    this.input = input;
    this.breaker = breaker;
    this.declared = declared;
    projected = declared;
  }

  @Override
  public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
    MessageLayout layout = input.layout(metadata);
    StreamPlan plan =
        new StreamPlan(
            breaker.forFields(projected.wantedFields()), projected, layout, watermarks != null);
    InputScan scan =
        input.scan(
            layout, watermarks == null ? null : new MessageWatermarks(plan, watermarks), context);
    return new GrokStreamProvider(
        scan,
        plan,
        context.createTypeInformation(new KeyedLines(layout).rowType()),
        context.createTypeInformation(plan.producedType()));
  }

  @Override
  public boolean supportsNestedProjection() {
    return false;
  }

  @Override
  public void applyProjection(int[][] columns, DataType producedType) {
    projected = declared.project(Projection.of(columns).toTopLevelIndexes());
  }

  @Override
  public Map<String, DataType> listReadableMetadata() {
    return input.readableMetadata();
  }

  @Override
  public void applyReadableMetadata(List<String> keys, DataType producedType) {
    metadata = List.copyOf(keys);
  }

  @Override
  public void applyWatermark(WatermarkStrategy<RowData> strategy) {
    watermarks = strategy;
  }

  @Override
  public ChangelogMode getChangelogMode() {
    return ChangelogMode.insertOnly();
  }

  @Override
  public DynamicTableSource copy() {
    GrokStreamTable copy = new GrokStreamTable(input, breaker, declared);
    copy.projected = projected;
    copy.metadata = metadata;
    copy.watermarks = watermarks;
    return copy;
  }

  @Override
  public String asSummaryString() {
    return "grok-stream";
  }
}
