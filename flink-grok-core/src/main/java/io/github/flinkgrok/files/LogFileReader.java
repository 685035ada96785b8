package io.github.flinkgrok.files;

import static io.github.flinkgrok.event.Messages.printable;

import io.github.flinkgrok.decode.Compression;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.RejectCounter;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.zip.CRC32;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.CheckpointedPosition;
import org.jspecify.annotations.Nullable;

/**
 * Reads one whole file, in batches of rows.
 *
 * <p>A checkpoint keeps two numbers of a split, too few for a breaker's state and the count of
 * rejects. So a restored reader begins again at the start, which rebuilds both, and holds back the
 * rows that were emitted before. The numbers, which savepoints rely on, are:
 *
 * <ul>
 *   <li>as the "offset", the CRC-32 of the file's first 1024 bytes (or of all that the split knew
 *       of), so that another file under the same name is noticed;
 *   <li>as the "records after the offset", how many events and rejects have left the breaker.
 *       Unlike a count of rows, that stays right when a job resumes with a corrected expression.
 * </ul>
 */
final class LogFileReader<T> implements BulkFormat.Reader<T> {
  private static final int FINGERPRINT_BYTES = 1024;

  private final LogFiles<T> shared;
  private final String file;
  private final InputStream text;
  private final long fingerprint;
  private final long emittedBefore;
  private final RejectCounter rejects;
  private final Rows rows = new Rows();

  private @Nullable Runnable onClose;
  private RowBatch<T> batch;
  private long events;
  private boolean anyRow;
  private boolean ended;

  LogFileReader(LogFiles<T> shared, FileSourceSplit split, InputStream raw, Runnable onClose)
      throws IOException {
    this.shared = shared;
    this.onClose = onClose;
    file = split.path().toString();
    PushbackInputStream bytes = new PushbackInputStream(raw, FINGERPRINT_BYTES);
    fingerprint = fingerprint(bytes, split.fileSize());
    CheckpointedPosition position =
        split.getReaderPosition().orElse(new CheckpointedPosition(fingerprint, 0));
    if (position.getOffset() != fingerprint) {
      throw changed(file, "it begins differently");
    }
    emittedBefore = position.getRecordsAfterOffset();
    text = Compression.open(file, bytes);
    shared.breaker.reset();
    shared.breaker.setSource(file);
    shared.parser.timeReference(split.fileModificationTime());
    rejects = shared.plan.newFileCounter();
    batch = new RowBatch<>(fingerprint, 0);
  }

  /** One chunk's rows, even if there are none, so that Flink can cancel between any two chunks. */
  @Override
  public BulkFormat.@Nullable RecordIterator<T> readBatch() throws IOException {
    if (ended) {
      return null;
    }
    batch = new RowBatch<>(fingerprint, batch.size());
    byte[] chunk = shared.chunk;
    int length = text.readNBytes(chunk, 0, chunk.length);
    shared.breaker.feed(chunk, 0, length, rows);
    if (length < chunk.length) {
      finish();
    }
    return batch;
  }

  @Override
  public void close() throws IOException {
    text.close();
    if (onClose != null) {
      onClose.run();
      onClose = null;
    }
  }

  private void finish() throws IOException {
    ended = true;
    shared.breaker.finish(rows);
    if (events < emittedBefore) {
      throw changed(file, "it has " + events + " events, and " + emittedBefore + " had been read");
    }
    if (!anyRow) {
      rejects.endWithoutRows(file);
    }
  }

  private static long fingerprint(PushbackInputStream bytes, long fileSize) throws IOException {
    byte[] head = bytes.readNBytes((int) Math.min(fileSize, FINGERPRINT_BYTES));
    bytes.unread(head);
    CRC32 crc = new CRC32();
    crc.update(head);
    return crc.getValue();
  }

  private static IOException changed(String file, String sign) {
    return new IOException(
        "Cannot resume in %s: it is not the file that was being read at the checkpoint (%s)."
                .formatted(printable(file), sign)
            + " Put that file back, or start the job without its state.");
  }

  private final class Rows implements EventSink {
    @Override
    public void event(Event event) {
      Reject reject = shared.parser.parse(event, shared.sink);
      if (reject != null) {
        reject(reject);
        return;
      }
      anyRow = true;
      if (++events > emittedBefore) {
        batch.add(shared.lastRow.get(), events);
      }
    }

    @Override
    public void reject(Reject reject) {
      if (++events <= emittedBefore) {
        rejects.recount(reject);
        return;
      }
      rejects.count(reject);
      if (shared.plan.rejectsReceived()) {
        shared.parser.writeReject(reject, shared.sink);
        batch.add(shared.lastRow.get(), events);
      }
    }
  }
}
