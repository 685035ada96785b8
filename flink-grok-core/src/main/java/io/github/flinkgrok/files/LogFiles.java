package io.github.flinkgrok.files;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.parse.ColumnSink;
import io.github.flinkgrok.parse.Parser;
import io.github.flinkgrok.parse.Plan;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Supplier;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.connector.file.src.reader.BulkFormat;
import org.apache.flink.util.IOUtils;

/**
 * Reads log files, one at a time, into rows of any class. Its readers share a breaker and a parser,
 * so that their generated code, and the JIT's work on it, serve every file.
 */
public final class LogFiles<T> {
  /** Small enough for a chunk and its rows to stay in the processor's cache. */
  private static final int CHUNK_BYTES = 128 * 1024;

  final byte[] chunk = new byte[CHUNK_BYTES];
  final Breaker breaker;
  final Plan plan;
  final Parser parser;
  final ColumnSink sink;
  final Supplier<T> lastRow;

  /**
   * @param lastRow gives the row that was last written to {@code sink}
   */
  public LogFiles(BreakerSpec breaker, Plan plan, ColumnSink sink, Supplier<T> lastRow) {
    this.breaker = breaker.newBreaker("");
    this.plan = plan;
    this.parser = plan.newParser();
    this.sink = sink;
    this.lastRow = lastRow;
  }

  /**
   * Opens the split's whole file, at the split's checkpointed position if it has one.
   *
   * @param onClose runs when the reader is closed, and the next file may be opened
   */
  public BulkFormat.Reader<T> open(FileSourceSplit split, Runnable onClose) throws IOException {
    InputStream raw = split.path().getFileSystem().open(split.path());
    try {
      return new LogFileReader<>(this, split, raw, onClose);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(raw);
      throw e;
    }
  }
}
