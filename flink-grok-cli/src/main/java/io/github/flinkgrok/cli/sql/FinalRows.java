package io.github.flinkgrok.cli.sql;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.utils.TypeConversions;
import org.apache.flink.types.RowKind;

/** Applies a streaming result's inserts, updates and deletes. */
final class FinalRows {
  private FinalRows() {}

  /** The rows that are left in the end, in the order of their arrival. */
  static Iterator<RowData> of(Iterator<RowData> changes, RowType type) {
    // Unlike the internal forms of a row, the external one compares by value.
    DataStructureConverter<Object, Object> external =
        DataStructureConverters.getConverter(TypeConversions.fromLogicalToDataType(type));
    external.open(Thread.currentThread().getContextClassLoader());
    Map<Long, RowData> rowsByArrival = new LinkedHashMap<>();
    Map<Object, Deque<Long>> arrivalsByValue = new HashMap<>();
    for (long arrival = 0; changes.hasNext(); arrival++) {
      RowData row = changes.next();
      RowKind change = row.getRowKind();
      row.setRowKind(RowKind.INSERT);
      Object value = external.toExternal(row);
      Deque<Long> arrivals = arrivalsByValue.computeIfAbsent(value, unused -> new ArrayDeque<>(1));
      if (change == RowKind.INSERT || change == RowKind.UPDATE_AFTER) {
        arrivals.add(arrival);
        rowsByArrival.put(arrival, row);
      } else {
        rowsByArrival.remove(arrivals.pollLast());
      }
      if (arrivals.isEmpty()) {
        arrivalsByValue.remove(value);
      }
    }
    return rowsByArrival.values().iterator();
  }
}
