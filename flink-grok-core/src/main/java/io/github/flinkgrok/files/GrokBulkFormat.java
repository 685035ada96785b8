package io.github.flinkgrok.files;

import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.decode.Compression;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.row.RowOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.zip.CRC32;
import org.apache.flink.annotation.Internal;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.connector.file.src.util.CheckpointedPosition;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Reads whole log files, compressed or not, as the rows of a table.
 *
 * <p>A checkpoint keeps two numbers of a split, too few for a breaker's state and the count of
 * rejects. So a restored reader begins again at the start, which rebuilds both. The numbers, which
 * savepoints rely on, are:
 *
 * <ul>
 *   <li>as the "offset", the CRC-32 of the file's first 1024 bytes (or of all that the split knew
 *       of), so that another file under the same name is noticed;
 *   <li>as the "records after the offset", how many events and rejects have left the breaker.
 * </ul>
 */
@Internal
public final class GrokBulkFormat implements BulkFormat<RowData, FileSourceSplit> {
  private static final long serialVersionUID = 1L;
  private static final int FINGERPRINT_BYTES = 1024;

  private final BreakerSpec breaker;
  private final Plan plan;
  private final TypeInformation<RowData> type;

  /** What the last reader has left for the next. */
  private transient @Nullable LogFiles<RowData> idle;

  /**
   * @param type that of the plan's rows
   */
  public GrokBulkFormat(BreakerSpec breaker, Plan plan, TypeInformation<RowData> type) {
    this.breaker = breaker;
    this.plan = plan;
    this.type = type;
  }

  @Override
  public Reader<RowData> createReader(Configuration config, FileSourceSplit split)
      throws IOException {
    InputStream raw = split.path().getFileSystem().open(split.path());
    try {
      return open(split, raw);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(raw);
      throw e;
    }
  }

  @Override
  public Reader<RowData> restoreReader(Configuration config, FileSourceSplit split)
      throws IOException {
    return createReader(config, split);
  }

  private Reader<RowData> open(FileSourceSplit split, InputStream raw) throws IOException {
    String file = split.path().toString();
    PushbackInputStream bytes = new PushbackInputStream(raw, FINGERPRINT_BYTES);
    long fingerprint = fingerprint(bytes, split.fileSize());
    CheckpointedPosition saved =
        split.getReaderPosition().orElse(new CheckpointedPosition(fingerprint, 0));
    if (saved.getOffset() != fingerprint) {
      throw LogFileReader.changed(file, "it begins differently");
    }
    InputStream text = Compression.open(file, bytes);
    LogFiles<RowData> files = takeIdle();
    LogFileReader.Input input =
        new LogFileReader.Input(
            file,
            split.fileModificationTime(),
            fingerprint,
            text,
            () -> {
              text.close();
              giveBack(files);
            },
            files.breakerFor(file),
            FileColumns.NONE,
            () -> false);
    Position position = new Position(Position.Mark.START, saved.getRecordsAfterOffset());
    return new LogFileReader<>(files, input, position);
  }

  private synchronized LogFiles<RowData> takeIdle() {
    LogFiles<RowData> files = idle;
    idle = null;
    return files != null
        ? files
        : new LogFiles<>(
            breaker, plan, RowOutput.ofRowData(plan.rowType()), new UnregisteredMetricsGroup());
  }

  private synchronized void giveBack(LogFiles<RowData> files) {
    idle = files;
  }

  private static long fingerprint(PushbackInputStream bytes, long fileSize) throws IOException {
    byte[] head = bytes.readNBytes((int) Math.min(fileSize, FINGERPRINT_BYTES));
    bytes.unread(head);
    CRC32 crc = new CRC32();
    crc.update(head);
    return crc.getValue();
  }

  /**
   * Flink would cut a file at the blocks of its file system, knowing nothing of events, headers or
   * compression under a plain name.
   */
  @Override
  public boolean isSplittable() {
    return false;
  }

  @Override
  public TypeInformation<RowData> getProducedType() {
    return type;
  }
}
