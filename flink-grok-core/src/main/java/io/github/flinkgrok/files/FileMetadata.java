package io.github.flinkgrok.files;

import org.apache.flink.annotation.PublicEvolving;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.VarCharType;

/** The columns that tell of a row's file, or of its reading. None is ever NULL. */
@PublicEvolving
public enum FileMetadata {
  PATH("file.path"),
  NAME("file.name"),
  SUFFIX("file.suffix"),
  FOLDER("file.folder"),
  SIZE("file.size"),
  MODIFICATION_TIME("file.modification-time"),
  INGEST_TIME("ingest-time"),
  ROW_ID("row-id");

  private static final int TIME_PRECISION = 3;

  private final String key;

  FileMetadata(String key) {
    this.key = key;
  }

  /** Its name in SQL, after {@code METADATA FROM}. */
  public String key() {
    return key;
  }

  public LogicalType type() {
    return switch (this) {
      case SIZE -> new BigIntType(false);
      case MODIFICATION_TIME, INGEST_TIME -> new LocalZonedTimestampType(false, TIME_PRECISION);
      default -> new VarCharType(false, VarCharType.MAX_LENGTH);
    };
  }
}
