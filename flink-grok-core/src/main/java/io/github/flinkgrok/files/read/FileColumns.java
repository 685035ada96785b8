package io.github.flinkgrok.files.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.files.FileMetadata;
import io.github.flinkgrok.files.listing.ListedFile;
import io.github.flinkgrok.files.listing.PathField;
import io.github.flinkgrok.parse.convert.ColumnSink;
import java.util.List;
import java.util.UUID;
import java.util.zip.CRC32C;
import org.apache.flink.core.fs.Path;

/** What a file adds to each of its events and rows: the layout's fields, and metadata. */
final class FileColumns {
  static final FileColumns NONE = new FileColumns(List.of(), List.of());

  /** The precision of the times. */
  private static final int MILLIS = 3;

  private static final byte[] HEX = "0123456789abcdef".getBytes(UTF_8);

  private interface Writer {
    void write(byte[] text, int start, int end, long offset, ColumnSink sink);
  }

  private final PathField[] fields;
  private final Writer[] writers;

  private FileColumns(List<PathField> fields, List<Writer> writers) {
    this.fields = fields.toArray(PathField[]::new);
    this.writers = writers.toArray(Writer[]::new);
  }

  /**
   * @param firstPath the path under which the file was found, which row ids keep to
   */
  static FileColumns of(
      ListedFile file, Path firstPath, List<PathField> fields, List<FileMetadata> metadata) {
    return new FileColumns(
        fields, metadata.stream().map(each -> writer(each, file, firstPath)).toList());
  }

  void addFields(Event event) {
    for (PathField field : fields) {
      event.fields().add(field.name(), field.path(), field.start(), field.end());
    }
  }

  /** Completes the row of an event. */
  void write(Event event, ColumnSink sink) {
    for (Writer writer : writers) {
      writer.write(event.bytes(), event.start(), event.end(), event.offset(), sink);
    }
  }

  /** Completes the row of a reject. */
  void write(Reject reject, ColumnSink sink) {
    for (Writer writer : writers) {
      byte[] text = writer instanceof RowId ? reject.text().getBytes(UTF_8) : new byte[0];
      writer.write(text, 0, text.length, reject.place().offset(), sink);
    }
  }

  private static Writer writer(FileMetadata column, ListedFile file, Path firstPath) {
    Path path = file.path();
    return switch (column) {
      case PATH -> constant(path.getPath());
      case NAME -> constant(path.getName());
      case SUFFIX -> constant(file.suffix());
      case FOLDER -> constant(file.folder());
      case SIZE -> (text, start, end, offset, sink) -> sink.writeLong(file.size());
      case MODIFICATION_TIME ->
          (text, start, end, offset, sink) -> sink.writeInstant(file.modified(), 0, MILLIS);
      case INGEST_TIME ->
          (text, start, end, offset, sink) ->
              sink.writeInstant(System.currentTimeMillis(), 0, MILLIS);
      case ROW_ID -> new RowId(firstPath);
    };
  }

  private static Writer constant(String value) {
    byte[] bytes = value.getBytes(UTF_8);
    return (text, start, end, offset, sink) -> sink.writeString(bytes, 0, bytes.length);
  }

  /**
   * In hex: a hash of the path, the offset, and a checksum of the text, which tells apart the files
   * that rotation gives one name. Users store these, so they must never change.
   */
  private static final class RowId implements Writer {
    private static final int PATH_END = 16;
    private static final int OFFSET_END = 28;

    private final byte[] id = new byte[36];
    private final CRC32C checksum = new CRC32C();

    RowId(Path path) {
      UUID hash = UUID.nameUUIDFromBytes(path.toString().getBytes(UTF_8));
      hex(hash.getMostSignificantBits() ^ hash.getLeastSignificantBits(), 0, PATH_END);
    }

    @Override
    public void write(byte[] text, int start, int end, long offset, ColumnSink sink) {
      checksum.reset();
      checksum.update(text, start, end - start);
      hex(offset, PATH_END, OFFSET_END);
      hex(checksum.getValue(), OFFSET_END, id.length);
      sink.writeString(id, 0, id.length);
    }

    private void hex(long value, int start, int end) {
      for (int i = start; i < end; i++) {
        id[i] = HEX[(int) (value >>> (4 * (end - 1 - i))) & 0xF];
      }
    }
  }
}
