package io.github.flinkgrok.files;

import io.github.flinkgrok.row.InputHistory;
import io.github.flinkgrok.row.RejectCounter;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/** The layout of saved state. Every later release must read version 1 as it is written here. */
final class Serializers {
  private static final int VERSION = 1;

  static final SimpleVersionedSerializer<LogSplit> SPLIT =
      new Versioned<>(Serializers::writeSplit, Serializers::readSplit);
  static final SimpleVersionedSerializer<SourceState> STATE =
      new Versioned<>(Serializers::writeState, Serializers::readState);

  private Serializers() {}

  private interface Writer<T> {
    void write(T value, DataOutputSerializer out) throws IOException;
  }

  private interface Reader<T> {
    T read(DataInputDeserializer in) throws IOException;
  }

  private record Versioned<T>(Writer<T> writer, Reader<T> reader)
      implements SimpleVersionedSerializer<T> {
    @Override
    public int getVersion() {
      return VERSION;
    }

    @Override
    public byte[] serialize(T value) throws IOException {
      DataOutputSerializer out = new DataOutputSerializer(256);
      writer.write(value, out);
      return out.getCopyOfBuffer();
    }

    @Override
    public T deserialize(int version, byte[] bytes) throws IOException {
      if (version != VERSION) {
        throw new IOException("Cannot restore the file source: unknown version " + version + ".");
      }
      return reader.read(new DataInputDeserializer(bytes));
    }
  }

  private static void writeState(SourceState state, DataOutputSerializer out) throws IOException {
    out.writeBoolean(state.listed);
    out.writeLong(state.nextSplitId);
    out.writeLong(state.reached);
    writeList(state.pending, Serializers::writeSplit, out);
    writeList(state.taken, Serializers::writeTaken, out);
  }

  private static SourceState readState(DataInputDeserializer in) throws IOException {
    return new SourceState(
        in.readBoolean(),
        in.readLong(),
        in.readLong(),
        readList(Serializers::readSplit, in),
        readList(Serializers::readTaken, in));
  }

  private static void writeTaken(TakenFile taken, DataOutputSerializer out) throws IOException {
    writeFile(taken.file(), out);
    writeFingerprint(taken.stem(), out);
    writeFingerprint(taken.end(), out);
    writeList(taken.events().first(), (hash, to) -> to.writeInt(hash), out);
    writeList(taken.events().last(), (hash, to) -> to.writeInt(hash), out);
  }

  private static TakenFile readTaken(DataInputDeserializer in) throws IOException {
    return new TakenFile(
        readFile(in),
        readFingerprint(in),
        readFingerprint(in),
        new EventSample(
            readList(DataInputDeserializer::readInt, in),
            readList(DataInputDeserializer::readInt, in)));
  }

  private static void writeSplit(LogSplit split, DataOutputSerializer out) throws IOException {
    out.writeLong(split.id);
    writeFile(split.file, out);
    out.writeLong(split.from);
    out.writeLong(split.to);
    Position.Mark mark = split.position.mark();
    out.writeLong(mark.offset());
    out.writeLong(mark.events());
    out.writeLong(mark.history().rejects().count());
    out.writeLong(mark.history().rejects().sinceMillis());
    out.writeBoolean(mark.history().anyRow());
    out.writeLong(split.position.events());
  }

  private static LogSplit readSplit(DataInputDeserializer in) throws IOException {
    return new LogSplit(
        in.readLong(),
        readFile(in),
        in.readLong(),
        in.readLong(),
        new Position(
            new Position.Mark(
                in.readLong(),
                in.readLong(),
                new InputHistory(
                    new RejectCounter.State(in.readLong(), in.readLong()), in.readBoolean())),
            in.readLong()));
  }

  private static void writeFile(LogFile file, DataOutputSerializer out) throws IOException {
    out.writeUTF(file.listed().path().toUri().toString());
    out.writeUTF(file.listed().below());
    out.writeLong(file.listed().size());
    out.writeLong(file.listed().modified());
    out.writeBoolean(file.compressed());
    writeFingerprint(file.start(), out);
    out.writeLong(file.textSize());
  }

  private static LogFile readFile(DataInputDeserializer in) throws IOException {
    Path path = new Path(URI.create(in.readUTF()));
    return new LogFile(
        new ListedFile(path, in.readUTF(), in.readLong(), in.readLong()),
        in.readBoolean(),
        readFingerprint(in),
        in.readLong());
  }

  private static void writeFingerprint(Fingerprint fingerprint, DataOutputSerializer out)
      throws IOException {
    out.writeLong(fingerprint.checksum());
    out.writeInt(fingerprint.length());
  }

  private static Fingerprint readFingerprint(DataInputDeserializer in) throws IOException {
    return new Fingerprint(in.readLong(), in.readInt());
  }

  private static <T> void writeList(List<T> list, Writer<T> writer, DataOutputSerializer out)
      throws IOException {
    out.writeInt(list.size());
    for (T element : list) {
      writer.write(element, out);
    }
  }

  private static <T> List<T> readList(Reader<T> reader, DataInputDeserializer in)
      throws IOException {
    List<T> list = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      list.add(reader.read(in));
    }
    return list;
  }
}
