package io.github.flinkgrok.parse.plan;

import java.util.Arrays;
import java.util.Optional;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.VarCharType;

/** The columns that the parser fills itself. */
@Internal
public enum ReservedColumn {
  RAW("_raw", "STRING"),
  UNMATCHED_ROWS("_unmatched_rows", "STRING"),
  ERROR("_error", "STRING"),
  WARNINGS("_warnings", "ARRAY<STRING>"),
  TIME("_time", "TIMESTAMP_LTZ"),
  PATTERN("_pattern", "INT"),
  OFFSET("_offset", "BIGINT"),
  BREAKER("_breaker", "STRING"),
  FIELDS("_fields", "MAP<STRING, STRING> or MAP<STRING, ARRAY<STRING>>"),
  COLUMNS("columns", "ARRAY<STRING>");

  public final String label;
  final String typeName;

  ReservedColumn(String label, String typeName) {
    this.label = label;
    this.typeName = typeName;
  }

  static Optional<ReservedColumn> named(String name) {
    return Arrays.stream(values()).filter(kind -> kind.label.equalsIgnoreCase(name)).findFirst();
  }

  boolean receivesRejects() {
    return this == UNMATCHED_ROWS || this == ERROR;
  }

  boolean fits(LogicalType type) {
    return switch (this) {
      case RAW, UNMATCHED_ROWS, ERROR, BREAKER -> isString(type);
      case TIME -> type.is(LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE);
      case PATTERN -> type.is(LogicalTypeRoot.INTEGER);
      case OFFSET -> type.is(LogicalTypeRoot.BIGINT);
      case COLUMNS, WARNINGS -> type instanceof ArrayType array && isString(array.getElementType());
      case FIELDS -> type instanceof MapType map && isString(map.getKeyType()) && holdsText(map);
    };
  }

  private static boolean holdsText(MapType map) {
    LogicalType value = map.getValueType();
    LogicalType text = value instanceof ArrayType array ? array.getElementType() : value;
    return isString(text) && text.isNullable();
  }

  private static boolean isString(LogicalType type) {
    return type instanceof VarCharType text && text.getLength() == VarCharType.MAX_LENGTH;
  }
}
