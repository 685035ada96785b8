package io.github.flinkgrok.sql.stream;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.github.flinkgrok.event.Place;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.utils.JoinedRowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarBinaryType;
import org.jspecify.annotations.Nullable;

/** Reads the input connector's rows: a message's bytes, perhaps its key, then its metadata. */
final class MessageLayout implements Serializable {
  private static final long serialVersionUID = 1L;

  static final String MESSAGE = "message";
  static final String KEY = "key";

  /** The metadata that tell partitions apart, in Kafka, Pulsar, Kinesis and filesystem. */
  private static final List<String> PARTITION =
      List.of("kafka_cluster", "topic", "partition", "shard-id", "file.path");

  private static final String OFFSET = "offset";
  private static final String FILE_TIME = "file.modification-time";

  /** The metadata that are read, where the connector has them, whatever the query selects. */
  static final List<String> ALWAYS_READ =
      Stream.concat(PARTITION.stream(), Stream.of(OFFSET, FILE_TIME)).toList();

  private record Slot(String name, RowType.RowField field, RowData.FieldGetter getter)
      implements Serializable {}

  private final RowType rowType;
  private final List<String> metadataKeys;
  private final Slot[] all;
  private final Slot[] selected;
  private final Slot[] joinBy;
  private final Slot[] partition;
  private final Slot[] place;
  private final @Nullable Slot fileTime;

  MessageLayout(
      List<String> columns,
      Map<String, DataType> metadata,
      List<String> selected,
      List<String> joinBy) {
    Map<String, LogicalType> types = new LinkedHashMap<>();
    columns.forEach(column -> types.put(column, new VarBinaryType(VarBinaryType.MAX_LENGTH)));
    metadata.forEach((key, type) -> types.put(key, type.getLogicalType()));
    Map<String, Slot> slots = new LinkedHashMap<>();
    types.forEach(
        (name, type) -> {
          // The prefix keeps metadata apart from the table's own columns.
          String field = metadata.containsKey(name) ? "$metadata$" + name : name;
          slots.put(
              name,
              new Slot(
                  name,
                  new RowType.RowField(field, type),
                  RowData.createFieldGetter(type, slots.size())));
        });
    all = slots.values().toArray(Slot[]::new);
    rowType = new RowType(false, Stream.of(all).map(Slot::field).toList());
    metadataKeys = List.copyOf(metadata.keySet());
    this.selected = present(selected, slots);
    this.joinBy = present(joinBy, slots);
    partition = present(PARTITION, slots);
    place = present(Stream.concat(PARTITION.stream(), Stream.of(OFFSET)).toList(), slots);
    fileTime = slots.get(FILE_TIME);
  }

  private static Slot[] present(List<String> names, Map<String, Slot> slots) {
    return names.stream().map(slots::get).filter(Objects::nonNull).toArray(Slot[]::new);
  }

  RowType rowType() {
    return rowType;
  }

  List<RowType.RowField> selectedFields() {
    return Stream.of(selected).map(Slot::field).toList();
  }

  List<String> metadataKeys() {
    return metadataKeys;
  }

  /** Whether the messages of different sources can be told apart without reading them. */
  boolean identifiesSources() {
    return partition.length > 0 || joinBy.length > 0;
  }

  /** Null for a tombstone. */
  static byte @Nullable [] bytes(RowData message) {
    return message.isNullAt(0) ? null : message.getBinary(0);
  }

  /** Such as {@code pods-3}, or a file's path. Empty if the connector does not tell. */
  String partition(RowData message) {
    return join(partition, "-", message);
  }

  /**
   * The partition, then the values of {@code input.join-by}. Every key begins with this, because
   * the order of two partitions' lines is undefined. Savepoints hold it.
   */
  String source(RowData message, String partitionName) {
    return joinBy.length == 0 ? partitionName : partitionName + '/' + join(joinBy, "\0", message);
  }

  /** A copy of the row, with other bytes and with room for more fields at its end. */
  GenericRowData copy(RowData message, byte @Nullable [] bytes, int more) {
    GenericRowData copy = new GenericRowData(all.length + more);
    copy.setField(0, bytes);
    for (int i = 1; i < all.length; i++) {
      copy.setField(i, all[i].getter.getFieldOrNull(message));
    }
    return copy;
  }

  private static String join(Slot[] slots, String separator, RowData message) {
    String joined = slots.length == 0 ? "" : text(slots[0], message);
    for (int i = 1; i < slots.length; i++) {
      joined = joined + separator + text(slots[i], message);
    }
    return joined;
  }

  private static String text(Slot slot, RowData message) {
    Object value = slot.getter.getFieldOrNull(message);
    // ISO-8859-1 keeps binary keys distinct.
    return value instanceof byte[] bytes
        ? new String(bytes, ISO_8859_1)
        : Objects.toString(value, "");
  }

  /** Such as {@code topic 'pods', partition 3, offset 17}. */
  Place place(RowData message) {
    StringJoiner parts = new StringJoiner(", ").setEmptyValue("a message");
    for (Slot slot : place) {
      Object value = slot.getter.getFieldOrNull(message);
      parts.add(slot.name + " " + (value instanceof StringData ? "'" + value + "'" : value));
    }
    return new Place(parts.toString(), Place.UNKNOWN, Place.UNKNOWN);
  }

  /** Null unless the message is a line of a file. */
  @Nullable TimestampData fileTime(RowData message) {
    return fileTime == null ? null : (TimestampData) fileTime.getter.getFieldOrNull(message);
  }

  /** A row of the table: its physical columns, then the metadata that the query selects. */
  RowData withMetadata(RowData columns, RowData message) {
    if (selected.length == 0) {
      return columns;
    }
    GenericRowData metadata = new GenericRowData(selected.length);
    for (int i = 0; i < selected.length; i++) {
      metadata.setField(i, selected[i].getter.getFieldOrNull(message));
    }
    return new JoinedRowData(columns, metadata);
  }
}
