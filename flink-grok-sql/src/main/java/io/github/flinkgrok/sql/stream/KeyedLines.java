package io.github.flinkgrok.sql.stream;

import io.github.flinkgrok.datastream.EventCopy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarBinaryType;
import org.apache.flink.table.types.logical.VarCharType;
import org.jspecify.annotations.Nullable;

/**
 * The rows that cross the shuffle, and that savepoints hold. Each is an input row with an {@link
 * InputLine}'s text for its bytes, then that line's key and envelope, then the row time of the last
 * good line of its partition. A reject's row takes that, since its own key may never have a good
 * row.
 */
final class KeyedLines implements KeySelector<RowData, String> {
  private static final long serialVersionUID = 1L;

  private final MessageLayout layout;
  private final int keyPosition;
  private final int envelopePosition;
  private final int rowTimePosition;

  KeyedLines(MessageLayout layout) {
    this.layout = layout;
    keyPosition = layout.rowType().getFieldCount();
    envelopePosition = keyPosition + 1;
    rowTimePosition = keyPosition + 2;
  }

  RowType rowType() {
    List<RowType.RowField> fields = new ArrayList<>(layout.rowType().getFields());
    fields.add(new RowType.RowField("$key", VarCharType.STRING_TYPE));
    fields.add(new RowType.RowField("$envelope", new VarBinaryType(VarBinaryType.MAX_LENGTH)));
    fields.add(new RowType.RowField("$rowTime", new VarBinaryType(VarBinaryType.MAX_LENGTH)));
    return new RowType(false, fields);
  }

  RowData row(
      RowData message, InputLine line, byte @Nullable [] lastRowTime, DataOutputSerializer scratch)
      throws IOException {
    GenericRowData row = layout.copy(message, line.text(), 3);
    row.setField(keyPosition, StringData.fromString(line.key()));
    if (line.envelope() != null) {
      scratch.clear();
      line.envelope().write(scratch);
      row.setField(envelopePosition, scratch.getCopyOfBuffer());
    }
    row.setField(rowTimePosition, lastRowTime);
    return row;
  }

  @Override
  public String getKey(RowData keyed) {
    return keyed.getString(keyPosition).toString();
  }

  @Nullable EventCopy envelope(RowData keyed) {
    try {
      return keyed.isNullAt(envelopePosition)
          ? null
          : EventCopy.read(new DataInputDeserializer(keyed.getBinary(envelopePosition)));
    } catch (IOException e) {
      throw new UncheckedIOException("A line's saved envelope is damaged.", e);
    }
  }

  byte @Nullable [] lastRowTime(RowData keyed) {
    return keyed.isNullAt(rowTimePosition) ? null : keyed.getBinary(rowTimePosition);
  }
}
