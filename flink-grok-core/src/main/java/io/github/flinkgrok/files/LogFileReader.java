package io.github.flinkgrok.files;

import static io.github.flinkgrok.event.Messages.printable;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.decode.Compression;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.parse.ColumnSink;
import io.github.flinkgrok.parse.Parser;
import io.github.flinkgrok.parse.Plan;
import io.github.flinkgrok.parse.RejectCounter;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.CheckpointedPosition;
import org.apache.flink.util.IOUtils;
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
public final class LogFileReader<T> implements BulkFormat.Reader<T> {
  /** Small enough for a chunk and its rows to stay in the processor's cache. */
  private static final int CHUNK_BYTES = 128 * 1024;

  private static final int FINGERPRINT_BYTES = 1024;

  private final String file;
  private final InputStream text;
  private final long fingerprint;
  private final long emittedBefore;
  private final Breaker breaker;
  private final Parser parser;
  private final RejectCounter rejects;
  private final boolean rejectsAreRows;
  private final ColumnSink sink;
  private final Supplier<T> lastRow;
  private final byte[] chunk = new byte[CHUNK_BYTES];
  private final Rows rows = new Rows();

  private RowBatch<T> batch;
  private long events;
  private boolean anyRow;
  private boolean ended;

  /**
   * Opens the split's file, at the split's checkpointed position if it has one.
   *
   * @param lastRow gives the row that was last written to {@code sink}
   */
  public static <T> LogFileReader<T> open(
      FileSourceSplit split, BreakerSpec breaker, Plan plan, ColumnSink sink, Supplier<T> lastRow)
      throws IOException {
    InputStream raw = split.path().getFileSystem().open(split.path());
    try {
      return new LogFileReader<>(split, raw, breaker, plan, sink, lastRow);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(raw);
      throw e;
    }
  }

  private LogFileReader(
      FileSourceSplit split,
      InputStream raw,
      BreakerSpec breakerSpec,
      Plan plan,
      ColumnSink sink,
      Supplier<T> lastRow)
      throws IOException {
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
    breaker = breakerSpec.newBreaker(file);
    parser = plan.newParser();
    parser.timeReference(split.fileModificationTime());
    rejects = plan.newFileCounter();
    rejectsAreRows = plan.rejectsReceived();
    this.sink = sink;
    this.lastRow = lastRow;
    batch = new RowBatch<>(fingerprint, 0);
  }

  /** One chunk's rows, even if there are none, so that Flink can cancel between any two chunks. */
  @Override
  public BulkFormat.@Nullable RecordIterator<T> readBatch() throws IOException {
    if (ended) {
      return null;
    }
    batch = new RowBatch<>(fingerprint, batch.size());
    int length = text.readNBytes(chunk, 0, chunk.length);
    breaker.feed(chunk, 0, length, rows);
    if (length < chunk.length) {
      finish();
    }
    return batch;
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  private void finish() throws IOException {
    ended = true;
    breaker.finish(rows);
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
      Reject reject = parser.parse(event, sink);
      if (reject != null) {
        reject(reject);
        return;
      }
      anyRow = true;
      if (++events > emittedBefore) {
        batch.add(lastRow.get(), events);
      }
    }

    @Override
    public void reject(Reject reject) {
      if (++events <= emittedBefore) {
        rejects.recount(reject);
        return;
      }
      rejects.count(reject);
      if (rejectsAreRows) {
        parser.writeReject(reject, sink);
        batch.add(lastRow.get(), events);
      }
    }
  }
}
