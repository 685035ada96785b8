package io.github.flinkgrok.sql;

import io.github.flinkgrok.files.FileMetadata;
import io.github.flinkgrok.files.pruning.PushDown;
import io.github.flinkgrok.files.read.LogTable;
import io.github.flinkgrok.files.source.LogFileSource;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.row.RowOutput;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.Projection;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.SourceProvider;
import org.apache.flink.table.connector.source.abilities.SupportsProjectionPushDown;
import org.apache.flink.table.connector.source.abilities.SupportsReadingMetadata;
import org.apache.flink.table.connector.source.abilities.SupportsWatermarkPushDown;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.jspecify.annotations.Nullable;

/** A {@code grok-files} table, with what the planner pushes into it. */
class GrokFilesTable
    implements ScanTableSource,
        SupportsProjectionPushDown,
        SupportsReadingMetadata,
        SupportsWatermarkPushDown {

  final LogTable declared;
  final @Nullable Integer parallelism;
  PushDown pushDown = PushDown.NONE;
  private Plan projected;
  private List<FileMetadata> metadata = List.of();
  private @Nullable WatermarkStrategy<RowData> watermarks;

  GrokFilesTable(LogTable declared, @Nullable Integer parallelism) {
    this.declared = declared;
    this.parallelism = parallelism;
    projected = declared.plan();
  }

  @Override
  public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
    LogTable table = declared.select(projected, metadata).with(pushDown);
    TypeInformation<RowData> type = context.createTypeInformation(table.rowType());
    return SourceProvider.of(
        new LogFileSource<>(table, RowOutput::ofRowData, type, watermarks), parallelism);
  }

  @Override
  public boolean supportsNestedProjection() {
    return false;
  }

  @Override
  public void applyProjection(int[][] columns, DataType producedType) {
    projected = declared.plan().project(Projection.of(columns).toTopLevelIndexes());
  }

  @Override
  public Map<String, DataType> listReadableMetadata() {
    Map<String, DataType> types = new LinkedHashMap<>();
    for (FileMetadata each : FileMetadata.values()) {
      types.put(each.key(), DataTypes.of(each.type()));
    }
    return types;
  }

  @Override
  public void applyReadableMetadata(List<String> keys, DataType producedType) {
    metadata = keys.stream().flatMap(GrokFilesTable::metadataOf).toList();
  }

  /** None for an unknown key, which Flink reports. */
  static Stream<FileMetadata> metadataOf(String key) {
    return Stream.of(FileMetadata.values()).filter(each -> each.key().equals(key));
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
    return copyTo(new GrokFilesTable(declared, parallelism));
  }

  final GrokFilesTable copyTo(GrokFilesTable copy) {
    copy.pushDown = pushDown;
    copy.projected = projected;
    copy.metadata = metadata;
    copy.watermarks = watermarks;
    return copy;
  }

  @Override
  public String asSummaryString() {
    return "grok-files";
  }
}
