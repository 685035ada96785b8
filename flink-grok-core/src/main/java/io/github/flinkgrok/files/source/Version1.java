package io.github.flinkgrok.files.source;

import static io.github.flinkgrok.files.source.Serializers.readFingerprint;
import static io.github.flinkgrok.files.source.Serializers.readList;
import static io.github.flinkgrok.files.source.Serializers.readPath;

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
import io.github.flinkgrok.row.RejectCounter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.core.memory.DataInputDeserializer;

/**
 * Migrates saved state of version 1, which read each file once. Its splits go on as such. The files
 * that it had taken count as dealt with, and are followed from their ends if they grow.
 */
record Version1(BreakerSpec breaker) {
  SourceState readState(DataInputDeserializer in) throws IOException {
    boolean listed = in.readBoolean();
    long nextSplitId = in.readLong();
    long reached = in.readLong();
    List<LogSplit> pending = readList(this::readSplit, in);
    List<KnownFile> known = new ArrayList<>();
    for (Sighting file : readList(Version1::readTaken, in)) {
      known.add(KnownFile.passed(known.size(), file.named(), file.content(), file.seen()));
    }
    return new SourceState(listed, nextSplitId, known.size(), reached, pending, known, List.of());
  }

  LogSplit readSplit(DataInputDeserializer in) throws IOException {
    long id = in.readLong();
    Sighting file = readFile(in);
    long from = in.readLong();
    long to = in.readLong();
    long markOffset = in.readLong();
    long eventsBeforeMark = in.readLong();
    InputHistory history =
        InputHistory.of(new RejectCounter.State(in.readLong(), in.readLong()), in.readBoolean());
    long events = in.readLong();
    Position position =
        breaker.seekable() && eventsBeforeMark > 0
            ? Position.at(
                markOffset,
                history,
                new EventCount(events - eventsBeforeMark, EventCount.UNCHECKED))
            : Position.at(
                Position.NOT_BEGUN,
                InputHistory.NONE,
                new EventCount(events, EventCount.UNCHECKED));
    return new LogSplit(id, file, file.named().path(), from, to, to != LogSplit.END, "", position);
  }

  private static Sighting readTaken(DataInputDeserializer in) throws IOException {
    Sighting file = readFile(in);
    var unusedStem = readFingerprint(in);
    Fingerprint tail = readFingerprint(in);
    var unusedFirstEvents = readList(DataInputDeserializer::readInt, in);
    var unusedLastEvents = readList(DataInputDeserializer::readInt, in);
    Content head = file.content();
    return file.movedTo(
        file.place(), new Content(0, head.head(), head.compressed(), head.size(), tail));
  }

  private static Sighting readFile(DataInputDeserializer in) throws IOException {
    ListedFile listed = new ListedFile(readPath(in), in.readUTF(), in.readLong(), in.readLong(), 0);
    boolean compressed = in.readBoolean();
    Content content =
        new Content(0, readFingerprint(in), compressed, listed.size(), Fingerprint.NONE);
    long textLength = in.readLong();
    return Sighting.once(listed, content, textLength < 0 ? Content.UNKNOWN : textLength);
  }
}
