package io.github.flinkgrok.sql.stream;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.utils.JoinedRowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarBinaryType;
import org.apache.flink.table.types.logical.VarCharType;
import org.jspecify.annotations.Nullable;

/**
 * The rows that cross the shuffle, and that savepoints hold: an input row, then its key, then the
 * row-time values of the last good line of its partition. A reject's row takes those, since its own
 * key may have had no good row for long, or ever.
 */
final class KeyedMessages implements KeySelector<RowData, String> {
  private static final long serialVersionUID = 1L;

  private final int keyPosition;

  KeyedMessages(MessageLayout layout) {
    keyPosition = layout.rowType().getFieldCount();
  }

  static RowType rowType(MessageLayout layout) {
    List<RowType.RowField> fields = new ArrayList<>(layout.rowType().getFields());
    fields.add(new RowType.RowField("$key", VarCharType.STRING_TYPE));
    fields.add(new RowType.RowField("$rowTime", new VarBinaryType(VarBinaryType.MAX_LENGTH)));
    return new RowType(false, fields);
  }

  static RowData of(RowData message, String key, byte @Nullable [] lastRowTime) {
    return new JoinedRowData(message, GenericRowData.of(StringData.fromString(key), lastRowTime));
  }

  @Override
  public String getKey(RowData keyed) {
    return keyed.getString(keyPosition).toString();
  }

  byte @Nullable [] lastRowTime(RowData keyed) {
    return keyed.isNullAt(keyPosition + 1) ? null : keyed.getBinary(keyPosition + 1);
  }
}
