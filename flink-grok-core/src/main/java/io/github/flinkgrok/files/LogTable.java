package io.github.flinkgrok.files;

import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.parse.plan.Plan;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.RowType;

/**
 * Files as rows: the plan's columns, then the metadata.
 *
 * @param plan bound with the {@linkplain FileOptions#layoutFields layout's fields} as given
 */
@Internal
public record LogTable(
    FileOptions files, BreakerSpec breaker, Plan plan, List<FileMetadata> metadata)
    implements Serializable {
  public LogTable {
    metadata = List.copyOf(metadata);
  }

  /** A metadata column is named by its key. */
  public RowType rowType() {
    List<RowType.RowField> columns = new ArrayList<>(plan.rowType().getFields());
    for (FileMetadata each : metadata) {
      String name = each.key();
      while (plan.rowType().getFieldNames().contains(name)) {
        name = "_" + name;
      }
      columns.add(new RowType.RowField(name, each.type()));
    }
    return new RowType(false, columns);
  }
}
