package io.github.flinkgrok.files.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.files.content.Content;
import io.github.flinkgrok.files.content.Fingerprint;
import io.github.flinkgrok.files.listing.ListedFile;
import io.github.flinkgrok.files.read.EventCount;
import io.github.flinkgrok.files.read.LogSplit;
import io.github.flinkgrok.files.read.Position;
import io.github.flinkgrok.files.tracking.KnownFile;
import io.github.flinkgrok.files.tracking.Sighting;
import io.github.flinkgrok.row.InputHistory;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.types.StringValue;

/** The layout of saved state. Every later release must read it as it is written here. */
final class Serializers {
  private Serializers() {}

  /**
   * @param breaker says how a position of version 1 is to be understood
   */
  static SimpleVersionedSerializer<LogSplit> ofSplits(BreakerSpec breaker) {
    return new Versioned<>(
        Serializers::writeSplit, List.of(new Version1(breaker)::readSplit, Serializers::readSplit));
  }

  static SimpleVersionedSerializer<SourceState> ofState(BreakerSpec breaker) {
    return new Versioned<>(
        Serializers::writeState,
        List.of(new Version1(breaker)::readState, in -> readState(in, 2), in -> readState(in, 3)));
  }

  private interface Writer<T> {
    void write(T value, DataOutputSerializer out) throws IOException;
  }

  interface Reader<T> {
    T read(DataInputDeserializer in) throws IOException;
  }

  /**
   * @param readers one for each version, from 1. The last is that of the writer
   */
  private record Versioned<T>(Writer<T> writer, List<Reader<T>> readers)
      implements SimpleVersionedSerializer<T> {
    @Override
    public int getVersion() {
      return readers.size();
    }

    @Override
    public byte[] serialize(T value) throws IOException {
      DataOutputSerializer out = new DataOutputSerializer(256);
      writer.write(value, out);
      return out.getCopyOfBuffer();
    }

    @Override
    public T deserialize(int version, byte[] bytes) throws IOException {
      if (version < 1 || version > readers.size()) {
        throw new IOException("Cannot restore the file source: unknown version " + version + ".");
      }
      return readers.get(version - 1).read(new DataInputDeserializer(bytes));
    }
  }

  private static void writeState(SourceState state, DataOutputSerializer out) throws IOException {
    out.writeBoolean(state.listed());
    out.writeLong(state.nextSplitId());
    out.writeLong(state.nextLogId());
    out.writeLong(state.reached());
    writeList(state.pending(), Serializers::writeSplit, out);
    writeList(state.known(), Serializers::writeKnown, out);
    writeList(state.leftOutBy(), StringValue::writeString, out);
  }

  private static SourceState readState(DataInputDeserializer in, int version) throws IOException {
    return new SourceState(
        in.readBoolean(),
        in.readLong(),
        in.readLong(),
        in.readLong(),
        readList(Serializers::readSplit, in),
        readList(Serializers::readKnown, in),
        version < 3 ? List.of() : readList(StringValue::readString, in));
  }

  private static void writeKnown(KnownFile file, DataOutputSerializer out) throws IOException {
    out.writeLong(file.id());
    out.writeUTF(file.role().name());
    writeListed(file.listed(), out);
    writeListed(file.named(), file.listed(), out);
    writeContent(file.content(), out);
    out.writeLong(file.textLength());
    out.writeLong(file.copyOf().original());
    out.writeLong(file.copyOf().target());
    out.writeLong(file.copyOf().predecessor());
  }

  private static KnownFile readKnown(DataInputDeserializer in) throws IOException {
    long id = in.readLong();
    KnownFile.Role role = KnownFile.Role.valueOf(in.readUTF());
    ListedFile listed = readListed(in);
    return new KnownFile(
        id,
        role,
        listed,
        readListed(listed, in),
        readContent(in),
        in.readLong(),
        new KnownFile.CopyOf(in.readLong(), in.readLong(), in.readLong()),
        0);
  }

  private static void writeSplit(LogSplit split, DataOutputSerializer out) throws IOException {
    out.writeLong(split.id());
    writeSighting(split.log(), out);
    out.writeUTF(split.firstPath().toUri().toString());
    out.writeLong(split.from());
    out.writeLong(split.to());
    out.writeBoolean(split.ranged());
    writeBytes(split.settings().getBytes(UTF_8), out);
    writePosition(split.position(), out);
  }

  private static LogSplit readSplit(DataInputDeserializer in) throws IOException {
    return new LogSplit(
        in.readLong(),
        readSighting(in),
        readPath(in),
        in.readLong(),
        in.readLong(),
        in.readBoolean(),
        new String(readBytes(in), UTF_8),
        readPosition(in));
  }

  private static void writeSighting(Sighting log, DataOutputSerializer out) throws IOException {
    out.writeLong(log.logId());
    writeListed(log.named(), out);
    out.writeBoolean(log.place() != null);
    if (log.place() != null) {
      writeListed(log.place(), log.named(), out);
    }
    writeContent(log.content(), out);
    out.writeLong(log.available());
    out.writeLong(log.seen());
    out.writeLong(log.changedAt());
    out.writeBoolean(log.gone());
  }

  private static Sighting readSighting(DataInputDeserializer in) throws IOException {
    long logId = in.readLong();
    ListedFile named = readListed(in);
    ListedFile place = in.readBoolean() ? readListed(named, in) : null;
    return new Sighting(
        logId,
        named,
        place,
        readContent(in),
        in.readLong(),
        in.readLong(),
        in.readLong(),
        in.readBoolean());
  }

  private static void writePosition(Position position, DataOutputSerializer out)
      throws IOException {
    out.writeLong(position.offset());
    writeBytes(position.breaker(), out);
    writeBytes(position.unfinishedLine(), out);
    out.writeUTF(position.held().name());
    out.writeLong(position.restartOffset());
    writeBytes(position.history().toBytes(), out);
    out.writeUTF(position.flush().kind().name());
    out.writeLong(position.flush().before());
    out.writeLong(position.progress().events());
    out.writeInt(position.progress().checksum());
  }

  private static Position readPosition(DataInputDeserializer in) throws IOException {
    return new Position(
        in.readLong(),
        readBytes(in),
        readBytes(in),
        Position.Held.valueOf(in.readUTF()),
        in.readLong(),
        InputHistory.fromBytes(readBytes(in)),
        new Position.Flush(Position.Flush.Kind.valueOf(in.readUTF()), in.readLong()),
        new EventCount(in.readLong(), in.readInt()));
  }

  /** Most files have never moved, so the second of two listings is mostly the first. */
  private static void writeListed(ListedFile file, ListedFile likely, DataOutputSerializer out)
      throws IOException {
    out.writeBoolean(file.equals(likely));
    if (!file.equals(likely)) {
      writeListed(file, out);
    }
  }

  private static void writeListed(ListedFile file, DataOutputSerializer out) throws IOException {
    out.writeUTF(file.path().toUri().toString());
    out.writeUTF(file.below());
    out.writeLong(file.size());
    out.writeLong(file.modified());
    out.writeInt(file.inode());
  }

  private static ListedFile readListed(ListedFile likely, DataInputDeserializer in)
      throws IOException {
    return in.readBoolean() ? likely : readListed(in);
  }

  private static ListedFile readListed(DataInputDeserializer in) throws IOException {
    return new ListedFile(readPath(in), in.readUTF(), in.readLong(), in.readLong(), in.readInt());
  }

  static Path readPath(DataInputDeserializer in) throws IOException {
    return new Path(URI.create(in.readUTF()));
  }

  private static void writeContent(Content content, DataOutputSerializer out) throws IOException {
    out.writeLong(content.start());
    writeFingerprint(content.head(), out);
    out.writeBoolean(content.compressed());
    out.writeLong(content.size());
    writeFingerprint(content.tail(), out);
  }

  private static Content readContent(DataInputDeserializer in) throws IOException {
    return new Content(
        in.readLong(), readFingerprint(in), in.readBoolean(), in.readLong(), readFingerprint(in));
  }

  private static void writeFingerprint(Fingerprint fingerprint, DataOutputSerializer out)
      throws IOException {
    out.writeLong(fingerprint.checksum());
    out.writeInt(fingerprint.length());
  }

  static Fingerprint readFingerprint(DataInputDeserializer in) throws IOException {
    return new Fingerprint(in.readLong(), in.readInt());
  }

  private static void writeBytes(byte[] bytes, DataOutputSerializer out) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static byte[] readBytes(DataInputDeserializer in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }

  private static <T> void writeList(List<T> list, Writer<T> writer, DataOutputSerializer out)
      throws IOException {
    out.writeInt(list.size());
    for (T element : list) {
      writer.write(element, out);
    }
  }

  static <T> List<T> readList(Reader<T> reader, DataInputDeserializer in) throws IOException {
    List<T> list = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      list.add(reader.read(in));
    }
    return list;
  }
}
