package io.github.flinkgrok.cli.output;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;

import com.fasterxml.jackson.core.JsonGenerator;
import io.github.flinkgrok.event.Messages;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** How each of Flink's types looks in JSON. Times and intervals are ISO 8601, bytes Base64. */
final class JsonValues {
  private static final long NANOS_PER_MILLI = 1_000_000;

  private JsonValues() {}

  /** Writes a value that is in Flink's internal form. */
  interface Writer {
    void write(JsonGenerator json, Object value) throws IOException;
  }

  /** For each field of a row, a writer of its name and value. */
  static List<Writer> fieldsOf(LogicalType rowType) {
    List<String> names = LogicalTypeChecks.getFieldNames(rowType);
    List<LogicalType> types = LogicalTypeChecks.getFieldTypes(rowType);
    List<Writer> writers = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      Writer value = field(types.get(i), i);
      writers.add(
          (json, row) -> {
            json.writeFieldName(name);
            value.write(json, row);
          });
    }
    return writers;
  }

  /** Writes the value that a row has at this position. */
  static Writer field(LogicalType type, int position) {
    RowData.FieldGetter getter = RowData.createFieldGetter(type.copy(true), position);
    Writer value = of(type);
    return (json, row) -> writeNullable(json, value, getter.getFieldOrNull((RowData) row));
  }

  private static Writer of(LogicalType type) {
    List<LogicalType> parts = type.getChildren();
    return switch (type.getTypeRoot()) {
      case BOOLEAN -> (json, value) -> json.writeBoolean((Boolean) value);
      case TINYINT, SMALLINT, INTEGER, BIGINT ->
          (json, value) -> json.writeNumber(((Number) value).longValue());
      case FLOAT -> (json, value) -> json.writeNumber((Float) value);
      case DOUBLE -> (json, value) -> json.writeNumber((Double) value);
      case DECIMAL -> (json, value) -> json.writeNumber(((DecimalData) value).toBigDecimal());
      case BINARY, VARBINARY -> (json, value) -> json.writeBinary((byte[]) value);
      case ARRAY -> array(parts.get(0));
      case MAP -> map(parts.get(0), parts.get(1));
      case MULTISET -> map(parts.get(0), new IntType());
      case ROW, STRUCTURED_TYPE -> row(type);
      default -> {
        Function<Object, String> text = text(type);
        yield (json, value) -> json.writeString(text.apply(value));
      }
    };
  }

  private static Function<Object, String> text(LogicalType type) {
    return switch (type.getTypeRoot()) {
      case DATE -> value -> LocalDate.ofEpochDay((Integer) value).toString();
      case TIME_WITHOUT_TIME_ZONE ->
          value -> ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay((Integer) value * NANOS_PER_MILLI));
      case TIMESTAMP_WITHOUT_TIME_ZONE ->
          value -> ISO_LOCAL_DATE_TIME.format(((TimestampData) value).toLocalDateTime());
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          value -> ((TimestampData) value).toInstant().toString();
      case INTERVAL_DAY_TIME -> value -> Duration.ofMillis((Long) value).toString();
      case INTERVAL_YEAR_MONTH -> value -> Period.ofMonths((Integer) value).normalized().toString();
      case RAW, ARRAY, MAP, MULTISET, ROW, STRUCTURED_TYPE, BINARY, VARBINARY ->
          throw new IllegalArgumentException(
              "A value or map key of type %s cannot be printed as JSON. Cast it to STRING."
                  .formatted(Messages.quote(type.asSummaryString())));
      default -> Object::toString;
    };
  }

  private static Writer row(LogicalType type) {
    List<Writer> fields = fieldsOf(type);
    return (json, value) -> {
      json.writeStartObject();
      for (Writer field : fields) {
        field.write(json, value);
      }
      json.writeEndObject();
    };
  }

  private static Writer array(LogicalType elementType) {
    ArrayData.ElementGetter elements = ArrayData.createElementGetter(elementType.copy(true));
    Writer element = of(elementType);
    return (json, value) -> {
      ArrayData array = (ArrayData) value;
      json.writeStartArray();
      for (int i = 0; i < array.size(); i++) {
        writeNullable(json, element, elements.getElementOrNull(array, i));
      }
      json.writeEndArray();
    };
  }

  private static Writer map(LogicalType keyType, LogicalType valueType) {
    ArrayData.ElementGetter keyGetter = ArrayData.createElementGetter(keyType.copy(true));
    ArrayData.ElementGetter valueGetter = ArrayData.createElementGetter(valueType.copy(true));
    Function<Object, String> keyText = text(keyType);
    Writer valueWriter = of(valueType);
    return (json, map) -> {
      ArrayData keys = ((MapData) map).keyArray();
      ArrayData values = ((MapData) map).valueArray();
      json.writeStartObject();
      for (int i = 0; i < keys.size(); i++) {
        Object key = keyGetter.getElementOrNull(keys, i);
        json.writeFieldName(key == null ? "null" : keyText.apply(key));
        writeNullable(json, valueWriter, valueGetter.getElementOrNull(values, i));
      }
      json.writeEndObject();
    };
  }

  private static void writeNullable(JsonGenerator json, Writer writer, @Nullable Object value)
      throws IOException {
    if (value == null) {
      json.writeNull();
    } else {
      writer.write(json, value);
    }
  }
}
