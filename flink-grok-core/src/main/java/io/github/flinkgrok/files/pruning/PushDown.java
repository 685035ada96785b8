package io.github.flinkgrok.files.pruning;

import io.github.flinkgrok.files.FileMetadata;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;

/**
 * What a query lets a bounded read leave out.
 *
 * @param filters conditions that every wanted row meets
 * @param metadata the table's metadata columns, by name
 * @param limit how many rows are enough
 */
@Internal
public record PushDown(List<FileFilter> filters, Map<String, FileMetadata> metadata, long limit)
    implements Serializable {
  public static final PushDown NONE = new PushDown(List.of(), Map.of(), Long.MAX_VALUE);

  public PushDown withFilters(List<FileFilter> others, Map<String, FileMetadata> columns) {
    return new PushDown(List.copyOf(others), Map.copyOf(columns), limit);
  }

  public PushDown withLimit(long rows) {
    return new PushDown(filters, metadata, rows);
  }

  /** The filters and the limit, as checkpoints keep them. */
  public List<String> clauses() {
    return Stream.concat(filters.stream().map(FileFilter::text), Stream.of(limitClause())).toList();
  }

  public String limitClause() {
    return "LIMIT " + limit;
  }
}
