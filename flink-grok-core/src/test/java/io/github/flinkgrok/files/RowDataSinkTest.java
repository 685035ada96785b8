package io.github.flinkgrok.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.parse.Table;
import io.github.flinkgrok.row.RowDataSink;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.runtime.typeutils.RowDataSerializer;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.junit.jupiter.api.Test;

/** Flink compares and hashes binary rows as bytes, so ours must be exactly those that it writes. */
class RowDataSinkTest {
  private static final List<String> SCALARS =
      List.of(
          "STRING",
          "BYTES",
          "BOOLEAN",
          "TINYINT",
          "SMALLINT",
          "INT",
          "BIGINT",
          "FLOAT",
          "DOUBLE",
          "DECIMAL(18, 2)",
          "DECIMAL(19, 2)",
          "DATE",
          "TIME(3)",
          "TIMESTAMP(3)",
          "TIMESTAMP(4)",
          "TIMESTAMP_LTZ(0)",
          "TIMESTAMP_LTZ(9)",
          "INTERVAL MONTH",
          "INTERVAL SECOND");

  private final Random random = new Random(1);
  private RowDataSink sink;

  @Test
  void writesTheBytesThatFlinkWrites() {
    for (int round = 0; round < 200; round++) {
      RowType type = Table.rowType(columns(1 + random.nextInt(70), 0));
      sink = new RowDataSink(type);
      List<RowData> ours = new ArrayList<>();
      List<RowData> flinks = new ArrayList<>();
      for (int i = 0; i < 5; i++) {
        // An abandoned row leaves nothing behind.
        sink.startRow();
        sink.beginRow(type);
        fields(type);
        sink.startRow();
        flinks.add(new RowDataSerializer(type).toBinaryRow(fields(type)).copy());
        ours.add(sink.row());
      }
      assertThat(ours).as("%s", type).isEqualTo(flinks);
    }
  }

  private String columns(int count, int depth) {
    return IntStream.range(0, count)
        .mapToObj(i -> "c" + i + " " + type(depth))
        .collect(Collectors.joining(", "));
  }

  private String type(int depth) {
    String scalar = SCALARS.get(random.nextInt(SCALARS.size()));
    return switch (random.nextInt(depth < 6 ? 8 : 1)) {
      case 1 -> "ARRAY<" + scalar + ">";
      case 2 -> "ROW<" + columns(1 + random.nextInt(4), depth + 1) + ">";
      case 3 -> "MAP<STRING, " + (random.nextBoolean() ? "STRING>" : "ARRAY<STRING>>");
      default -> scalar;
    };
  }

  private RowData fields(LogicalType row) {
    return GenericRowData.of(row.getChildren().stream().map(this::value).toArray());
  }

  /** Writes a random value to the sink, and returns the same as an object. */
  private Object value(LogicalType type) {
    if (random.nextInt(6) == 0) {
      sink.writeNull();
      return null;
    }
    if (type instanceof RowType row) {
      sink.beginRow(row);
      RowData fields = fields(row);
      sink.endRow();
      return fields;
    }
    if (type instanceof ArrayType array) {
      int size = random.nextInt(random.nextBoolean() ? 4 : 40);
      sink.beginArray(array, size);
      Object[] elements =
          IntStream.range(0, size).mapToObj(i -> value(array.getElementType())).toArray();
      sink.endArray();
      return new GenericArrayData(elements);
    }
    return type instanceof MapType map ? map(map) : scalar(type, random.nextLong());
  }

  private Object map(MapType type) {
    Map<Object, Object> entries = new LinkedHashMap<>();
    int size = random.nextInt(4);
    sink.beginMap(type, size);
    for (int i = 0; i < size; i++) {
      entries.put(StringData.fromBytes(text("key".repeat(i + 1))), null);
    }
    sink.beginMapValues(type, size);
    entries.replaceAll((key, none) -> value(type.getValueType()));
    sink.endMap();
    return new GenericMapData(entries);
  }

  private byte[] text(String text) {
    byte[] padded = ("<" + text + ">".repeat(random.nextInt(10))).getBytes(UTF_8);
    byte[] bytes = text.getBytes(UTF_8);
    sink.writeString(padded, 1, 1 + bytes.length);
    return bytes;
  }

  private Object scalar(LogicalType type, long bits) {
    switch (type.getTypeRoot()) {
      case VARCHAR, VARBINARY -> {
        byte[] bytes = text("é123456789abcdefgh".substring(0, random.nextInt(18)));
        return type.asSummaryString().equals("STRING") ? StringData.fromBytes(bytes) : bytes;
      }
      case BOOLEAN -> {
        sink.writeBoolean(bits > 0);
        return bits > 0;
      }
      case TINYINT -> {
        sink.writeByte((byte) bits);
        return (byte) bits;
      }
      case SMALLINT -> {
        sink.writeShort((short) bits);
        return (short) bits;
      }
      case INTEGER, DATE, TIME_WITHOUT_TIME_ZONE, INTERVAL_YEAR_MONTH -> {
        sink.writeInt((int) bits);
        return (int) bits;
      }
      case BIGINT, INTERVAL_DAY_TIME -> {
        sink.writeLong(bits);
        return bits;
      }
      case FLOAT -> {
        sink.writeFloat((float) bits);
        return (float) bits;
      }
      case DOUBLE -> {
        sink.writeDouble((double) bits);
        return (double) bits;
      }
      case DECIMAL -> {
        DecimalType decimal = (DecimalType) type;
        BigDecimal value = BigDecimal.valueOf(bits >> 8, 2);
        if (decimal.getPrecision() <= 18) {
          sink.writeDecimal(bits >> 8, decimal);
        } else {
          sink.writeDecimal(value);
        }
        return DecimalData.fromBigDecimal(value, decimal.getPrecision(), 2);
      }
      default -> {
        int precision = LogicalTypeChecks.getPrecision(type);
        int nanos = precision > 3 ? random.nextInt(1_000_000) : 0;
        sink.writeDateTime(bits >> 20, nanos, precision);
        return TimestampData.fromEpochMillis(bits >> 20, nanos);
      }
    }
  }
}
