package io.github.flinkgrok.parse.write;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.parse.convert.ColumnSink;
import io.github.flinkgrok.parse.extract.Fault;
import io.github.flinkgrok.parse.plan.Column;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/** Writes one column of the current event, whose fields have been extracted. */
@Internal
public interface ColumnWriter {
  /** Returns null, or why the event is a reject. */
  @Nullable Fault write(Event event, ColumnSink sink);

  /** Whether it would write NULL. Only the fields of a ROW are asked, and none is reserved. */
  default boolean isNull() {
    return false;
  }

  /** A writer of the same values that is quicker in a {@link ColumnChain}, if there is one. */
  default ColumnWriter withFastPath() {
    return this;
  }

  /** Stops at the first fault. */
  static @Nullable Fault writeAll(ColumnWriter[] writers, Event event, ColumnSink sink) {
    for (ColumnWriter writer : writers) {
      Fault fault = writer.write(event, sink);
      if (fault != null) {
        return fault;
      }
    }
    return null;
  }

  /** Writes the column's NULL, if it may have one. */
  static @Nullable Fault writeNull(Column column, ColumnSink sink) {
    if (column.required()) {
      return Fault.missing(column);
    }
    sink.writeNull();
    return null;
  }
}
