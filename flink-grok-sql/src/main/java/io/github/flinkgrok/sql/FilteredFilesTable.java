package io.github.flinkgrok.sql;

import io.github.flinkgrok.files.FileMetadata;
import io.github.flinkgrok.files.pruning.FileFilter;
import io.github.flinkgrok.files.pruning.FileSelection;
import io.github.flinkgrok.files.read.LogTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.abilities.SupportsFilterPushDown;
import org.apache.flink.table.expressions.CallExpression;
import org.apache.flink.table.expressions.Expression;
import org.apache.flink.table.expressions.FieldReferenceExpression;
import org.apache.flink.table.expressions.NestedFieldReferenceExpression;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.expressions.ValueLiteralExpression;
import org.apache.flink.table.functions.BuiltInFunctionDefinitions;
import org.jspecify.annotations.Nullable;

/** A bounded {@code grok-files} table with columns that a filter can choose files by. */
final class FilteredFilesTable extends LimitedFilesTable implements SupportsFilterPushDown {
  private final Map<String, FileMetadata> metadataColumns;

  FilteredFilesTable(
      LogTable declared, @Nullable Integer parallelism, Map<String, FileMetadata> metadataColumns) {
    super(declared, parallelism);
    this.metadataColumns = metadataColumns;
  }

  /**
   * All filters remain in the plan, which so keeps its shape. Those that are used must also show
   * among the accepted ones, or Flink takes two scans with different filters for the same one.
   *
   * <p>A compiled plan offers the accepted ones again, perhaps reworded, and fails unless all are
   * accepted. So that depends only on their columns, and not on whether they are understood.
   */
  @Override
  public SupportsFilterPushDown.Result applyFilters(List<ResolvedExpression> filters) {
    Set<String> ofFiles = FileSelection.columns(declared.plan(), metadataColumns);
    Set<String> ofPaths = FileSelection.columns(declared.plan(), Map.of());
    List<ResolvedExpression> accepted = new ArrayList<>();
    List<FileFilter> used = new ArrayList<>();
    for (ResolvedExpression each : filters) {
      FileFilter filter = readsOnly(ofFiles, each) ? FileFilters.of(each) : FileFilter.ANYTHING;
      boolean useful = !filter.equals(FileFilter.ANYTHING);
      if (useful) {
        used.add(filter);
      }
      if (readsOnly(ofPaths, each)) {
        accepted.add(each);
      } else if (useful) {
        accepted.add(standIn(filter));
      }
    }
    pushDown = pushDown.withFilters(used, metadataColumns);
    return SupportsFilterPushDown.Result.of(accepted, filters);
  }

  /**
   * A condition that is always true, and differs as the filters do. Flink fails on an accepted
   * filter on metadata when it builds a scan anew, for a compiled plan or to merge two. Such a scan
   * gets this instead, and reads more files.
   */
  private static ResolvedExpression standIn(FileFilter filter) {
    return CallExpression.permanent(
        BuiltInFunctionDefinitions.IS_NOT_NULL,
        List.of(new ValueLiteralExpression(filter.text())),
        DataTypes.BOOLEAN().notNull());
  }

  private static boolean readsOnly(Set<String> columns, Expression expression) {
    if (expression instanceof FieldReferenceExpression column) {
      return columns.contains(column.getName());
    }
    return !(expression instanceof NestedFieldReferenceExpression)
        && expression.getChildren().stream().allMatch(each -> readsOnly(columns, each));
  }

  @Override
  public DynamicTableSource copy() {
    return copyTo(new FilteredFilesTable(declared, parallelism, metadataColumns));
  }
}
