package io.github.flinkgrok.row;

import io.github.flinkgrok.parse.convert.ColumnSink;
import java.io.Serializable;
import java.util.function.Supplier;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/**
 * Builds rows of one kind, such as {@code RowData}.
 *
 * @param lastRow gives the row that was last written to the sink
 */
@Internal
public record RowOutput<T>(ColumnSink sink, Supplier<T> lastRow) {
  /** Creates an output for each reading thread. */
  public interface Factory<T> extends Serializable {
    RowOutput<T> create(RowType type);
  }

  public static RowOutput<RowData> ofRowData(RowType type) {
    RowDataSink sink = new RowDataSink(type);
    return new RowOutput<>(sink, sink::row);
  }
}
