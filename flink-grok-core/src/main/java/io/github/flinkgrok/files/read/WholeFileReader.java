package io.github.flinkgrok.files.read;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.files.content.FileText;
import io.github.flinkgrok.files.content.MissingFileException;
import io.github.flinkgrok.files.listing.ListedFile;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.row.InputHistory;
import io.github.flinkgrok.row.RejectCounter;
import io.github.flinkgrok.row.RowOutput;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import org.apache.flink.annotation.Internal;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.CheckpointedPosition;
import org.apache.flink.connector.file.src.util.MutableRecordAndPosition;
import org.apache.flink.connector.file.src.util.RecordAndPosition;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads one file for Flink's {@code filesystem} connector.
 *
 * <p>A checkpoint keeps two numbers of such a split, too few for a breaker's state and the count of
 * rejects. So a restored reader begins again at the start, which rebuilds both. The numbers, which
 * savepoints rely on, are:
 *
 * <ul>
 *   <li>as the "offset", the CRC-32 of the file's first 1024 bytes (or of all that the split knew
 *       of), so that another file under the same name is noticed. From version 2 on, the upper half
 *       is the {@linkplain EventCount#checksum checksum} of the events;
 *   <li>as the "records after the offset", how many events and rejects have left the breaker.
 * </ul>
 */
@Internal
public final class WholeFileReader implements BulkFormat.Reader<RowData> {
  private static final int FINGERPRINT_BYTES = 1024;

  /** What one reader leaves for the next. */
  public static final class Tools {
    private final BatchBuilder<RowData> batches;
    private final Breaker breaker;

    public Tools(BreakerSpec breaker, Plan plan) {
      this.breaker = breaker.newBreaker("");
      batches =
          new BatchBuilder<>(
              plan,
              RejectCounter.Scope.FILE,
              RowOutput.ofRowData(plan.rowType()),
              new UnregisteredMetricsGroup());
    }
  }

  private final String name;
  private final FileText file;
  private final InputStream text;
  private final long fingerprint;
  private final BatchBuilder<RowData> batches;
  private final Breaker breaker;
  private final Runnable whenClosed;
  private boolean atEnd;
  private boolean finishing;
  private boolean closed;

  /**
   * Opens a split, or resumes it.
   *
   * @param whenClosed gives the tools back
   */
  public static WholeFileReader open(FileSourceSplit split, Tools tools, Runnable whenClosed)
      throws IOException {
    // What was appended since the listing is read too. What is missing since then fails the read.
    long size =
        Math.max(
            split.fileSize(), split.path().getFileSystem().getFileStatus(split.path()).getLen());
    ListedFile listed = new ListedFile(split.path(), "", size, split.fileModificationTime(), 0);
    FileText file = null;
    try {
      file = FileText.openAsItIs(listed);
      return new WholeFileReader(split, file, tools, whenClosed);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(file);
      if (e instanceof MissingFileException && split.getReaderPosition().isPresent()) {
        throw BatchBuilder.cannotResume(split.path().toString(), "it has become shorter");
      }
      throw e;
    }
  }

  private WholeFileReader(FileSourceSplit split, FileText file, Tools tools, Runnable whenClosed)
      throws IOException {
    this.file = file;
    this.whenClosed = whenClosed;
    name = split.path().toString();
    CRC32 crc = new CRC32();
    crc.update(file.firstStoredBytes((int) Math.min(split.fileSize(), FINGERPRINT_BYTES)));
    fingerprint = crc.getValue();
    CheckpointedPosition saved =
        split.getReaderPosition().orElse(new CheckpointedPosition(fingerprint, 0));
    if ((int) saved.getOffset() != (int) fingerprint) {
      throw BatchBuilder.cannotResume(
          name, "it begins differently from the file that was being read");
    }
    text = file.from(0);
    breaker = tools.breaker;
    breaker.reset();
    breaker.setSource(name);
    batches = tools.batches;
    batches.start(
        name,
        InputHistory.NONE,
        0,
        new EventCount(saved.getRecordsAfterOffset(), (int) (saved.getOffset() >>> Integer.SIZE)));
    batches.describe(FileColumns.NONE, split.fileModificationTime());
  }

  /** One chunk's rows, even if there are none, so that Flink can cancel between any two chunks. */
  @Override
  public BulkFormat.@Nullable RecordIterator<RowData> readBatch() throws IOException {
    if (batches.isBrokenOff()) {
      return new Rows(batches.resume());
    }
    if (finishing) {
      batches.requireReplayed();
      batches.pipeline().endFile(name);
      return null;
    }
    byte[] state = breaker.save();
    if (atEnd) {
      finishing = true;
      return new Rows(batches.run(breaker, state, breaker::finish));
    }
    byte[] chunk = batches.chunk(state);
    int length = text.readNBytes(chunk, 0, chunk.length);
    file.checkUnchanged();
    atEnd = length < chunk.length;
    return new Rows(batches.run(breaker, state, sink -> breaker.feed(chunk, 0, length, sink)));
  }

  @Override
  public void close() throws IOException {
    if (!closed) {
      closed = true;
      file.close();
      whenClosed.run();
    }
  }

  private final class Rows implements BulkFormat.RecordIterator<RowData> {
    private final MutableRecordAndPosition<RowData> current = new MutableRecordAndPosition<>();
    private final RowBatch<RowData> batch;
    private int next;

    Rows(RowBatch<RowData> batch) {
      this.batch = batch;
    }

    @Override
    public @Nullable RecordAndPosition<RowData> next() {
      if (next == batch.size()) {
        return null;
      }
      EventCount progress = batch.progressAfter(next);
      current.set(
          batch.row(next++),
          (long) progress.checksum() << Integer.SIZE | fingerprint,
          progress.events());
      return current;
    }

    @Override
    public void releaseBatch() {}
  }
}
