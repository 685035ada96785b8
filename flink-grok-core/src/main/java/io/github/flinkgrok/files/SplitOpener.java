package io.github.flinkgrok.files;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.row.RowOutput;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Opens a reader for a split, wherever rotation has put its file by now. */
final class SplitOpener<T> {
  private static final Logger LOG = LoggerFactory.getLogger(SplitOpener.class);

  private final LogTable table;
  private final FileFinder finder;
  private final LogFiles<T> shared;
  private final Counter bytesIn;
  private final Counter missingFiles;

  SplitOpener(
      LogTable table,
      RowOutput<T> output,
      MetricGroup metrics,
      Counter bytesIn,
      Counter missingFiles) {
    this.table = table;
    this.finder = new FileFinder(table.files());
    this.shared = new LogFiles<>(table.breaker(), table.plan(), output, metrics);
    this.bytesIn = bytesIn;
    this.missingFiles = missingFiles;
  }

  /** Null if the file is gone and may be skipped. */
  @Nullable LogFileReader<T> open(LogSplit split) throws IOException {
    ListedFile listed = split.file.listed();
    FileText text;
    try {
      text = locate(split.file);
    } catch (FileNotFoundException e) {
      MissingFile.failOrSkip(listed, table.files(), e);
      missingFiles.inc();
      return null;
    }
    try {
      return open(split, text);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeQuietly(text);
      throw e;
    }
  }

  private LogFileReader<T> open(LogSplit split, FileText text) throws IOException {
    ListedFile listed = split.file.listed();
    String name = listed.path().toString();
    BreakerSpec spec = table.breaker();
    Breaker breaker =
        split.isWholeFile() ? shared.breakerFor(name) : spec.newBreaker(name, split.from, split.to);
    Position position = split.position;
    if (!spec.splittable(text.head())) {
      position = new Position(Position.Mark.START, position.events());
    } else if (position.mark().events() > 0) {
      breaker.startAt(position.mark().offset());
    }
    FileColumns columns = FileColumns.of(listed, finder.fields(listed), table.metadata());
    LogFileReader.Input input =
        new LogFileReader.Input(
            name,
            listed.modified(),
            split.file.start().checksum(),
            counted(ownText(split.file, text, breaker.offset())),
            text,
            breaker,
            columns,
            () -> !split.isWholeFile() && givesRow(split.file));
    return new LogFileReader<>(shared, input, position);
  }

  private InputStream counted(InputStream text) {
    return new ProxyInputStream(text) {
      @Override
      protected void afterRead(int bytes) {
        bytesIn.inc(Math.max(0, bytes));
      }
    };
  }

  private FileText locate(LogFile file) throws IOException {
    try {
      return openIfSame(file, file.listed());
    } catch (IOException failure) {
      List<ListedFile> others = new ArrayList<>(finder.list());
      others.sort(Comparator.comparing(other -> other.size() != file.listed().size()));
      for (ListedFile other : others) {
        try {
          return openSuccessor(file, other);
        } catch (IOException e) {
          LOG.debug("{} is not what {} was.", other.name(), file.listed().name(), e);
        }
      }
      // Cut at this file's size, a longer compressed one under its name would seem damaged.
      throw file.compressed() && !file.listed().isUnchanged() ? new MissingFile() : failure;
    }
  }

  /** A file that was still being written may have grown before it was renamed or compressed. */
  private static FileText openSuccessor(LogFile file, ListedFile other) throws IOException {
    LogFile candidate;
    try (FileText text = openIfSame(file, other)) {
      candidate = LogFile.of(other, text);
    }
    if (file.compressed()
        ? !file.hasTextOf(candidate)
        : candidate.measureText() < file.textSize()) {
      throw new MissingFile();
    }
    return openIfSame(file, other);
  }

  /** Leaves out what a successor has beyond the file's own text. */
  @SuppressWarnings("deprecation") // The Commons IO that Flink brings has no builder for it.
  private static InputStream ownText(LogFile file, FileText text, long offset) throws IOException {
    InputStream rest = text.from(offset);
    return file.compressed()
        ? rest
        : new BoundedInputStream(rest, Math.max(0, file.textSize() - offset));
  }

  private static FileText openIfSame(LogFile file, ListedFile where) throws IOException {
    if (where.path().getFileSystem().getFileStatus(where.path()).getLen() < where.size()) {
      throw new MissingFile();
    }
    FileText text = FileText.open(where);
    if (!file.start().begins(text.head())) {
      text.close();
      throw new MissingFile();
    }
    return text;
  }

  /** Reads from the start of a file up to its first row. */
  private boolean givesRow(LogFile file) throws IOException {
    var search =
        new EventSink() {
          boolean found;

          @Override
          public void event(Event event) {

            found = found || shared.pipeline.parse(event) == null;
          }

          @Override
          public void reject(Reject reject) {}
        };
    Breaker breaker = shared.breakerFor("");
    try (FileText text = locate(file)) {
      InputStream bytes = ownText(file, text, 0);
      byte[] chunk = shared.chunk;
      for (int n = bytes.read(chunk); n >= 0 && !search.found; n = bytes.read(chunk)) {
        breaker.feed(chunk, 0, n, search);
      }
    }
    breaker.finish(search);
    return search.found;
  }
}
