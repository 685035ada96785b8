package io.github.flinkgrok.parse.write;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.parse.convert.ByteText;
import io.github.flinkgrok.parse.convert.ColumnSink;
import io.github.flinkgrok.parse.extract.Fault;
import io.github.flinkgrok.parse.extract.Field;
import io.github.flinkgrok.parse.extract.FieldTable;
import java.util.Arrays;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.MapType;
import org.jspecify.annotations.Nullable;

/** Writes {@code _fields}: every field that no column took, in the order of their first values. */
final class FieldsWriter implements ColumnWriter {
  private final MapType type;
  private final FieldTable table;
  private final @Nullable ByteText nullIf;
  private Field[] listed = {};

  FieldsWriter(MapType type, FieldTable table, @Nullable String nullIf) {
    this.type = type;
    this.table = table;
    this.nullIf = ByteText.ofNullable(nullIf);
  }

  @Override
  public @Nullable Fault write(Event event, ColumnSink sink) {
    int size = list();
    sink.beginMap(type, size);
    for (int i = 0; i < size; i++) {
      listed[i].name.writeTo(sink);
    }
    sink.beginMapValues(type, size);
    for (int i = 0; i < size; i++) {
      if (type.getValueType() instanceof ArrayType array) {
        int first = table.firstKept(listed[i]);
        sink.beginArray(array, table.countFrom(first));
        for (int at = first; at != FieldTable.NONE; at = table.entry(at).next) {
          writeValue(table.entry(at), sink);
        }
        sink.endArray();
      } else {
        writeValue(table.entry(table.scalar(listed[i], true)), sink);
      }
    }
    sink.endMap();
    return null;
  }

  private int list() {
    if (listed.length < table.size()) {
      listed = Arrays.copyOf(listed, 2 * table.size());
    }
    int size = 0;
    for (int at = 0; at < table.size(); at++) {
      FieldTable.Entry entry = table.entry(at);
      Field field = entry.field;
      boolean opensField = entry.role == FieldTable.Role.VALUE && field.first == at;
      if (opensField && field.mapped && !table.isTaken(field)) {
        listed[size++] = field;
      }
    }
    return size;
  }

  private void writeValue(FieldTable.Entry value, ColumnSink sink) {
    if (value.isNull(nullIf)) {
      sink.writeNull();
    } else {
      sink.writeString(value.bytes, value.start, value.end);
    }
  }
}
