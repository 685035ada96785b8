package io.github.flinkgrok.files;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Reject;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.flink.metrics.Counter;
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
      ParserMetrics metrics,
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
      missing(listed, table.files(), e);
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
            counted(text.from(breaker.offset())),
            text,
            breaker,
            columns,
            () -> !split.isWholeFile() && givesRow(split.file, columns));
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

  /** Fails, unless the options say to go on without a file that is gone. */
  static void missing(ListedFile file, FileOptions options, FileNotFoundException cause)
      throws IOException {
    if (file.path().getFileSystem().exists(file.path()) && !(cause instanceof Replaced)) {
      throw new IOException("Cannot open " + file.name() + ": " + cause.getMessage(), cause);
    }
    String message = "The file " + file.name() + " was removed or replaced before it was read.";
    if (!options.skipMissingFiles()) {
      throw new IOException(
          message + " Put it back, or set 'source.skip-missing-files' to go on without it.", cause);
    }
    LOG.warn("{} It is skipped.", message);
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
      throw failure;
    }
  }

  /** A file that was still being written may have grown before it was renamed. */
  private static FileText openSuccessor(LogFile file, ListedFile other) throws IOException {
    LogFile candidate;
    try (FileText text = FileText.open(other)) {
      candidate = LogFile.of(other, text);
    }
    if (file.hasTextOf(candidate)) {
      return openIfSame(file, other);
    }
    if (file.compressed() || candidate.compressed() || other.size() < file.textSize()) {
      throw new Replaced();
    }
    return openIfSame(
        file, new ListedFile(other.path(), other.below(), file.textSize(), other.modified()));
  }

  private static FileText openIfSame(LogFile file, ListedFile where) throws IOException {
    if (where.path().getFileSystem().getFileStatus(where.path()).getLen() < where.size()) {
      throw new Replaced();
    }
    FileText text = FileText.open(where);
    if (!file.start().begins(text.head())) {
      text.close();
      throw new Replaced();
    }
    return text;
  }

  /** Reads from the start of a file up to its first row. */
  private boolean givesRow(LogFile file, FileColumns columns) throws IOException {

    var search =
        new EventSink() {
          boolean found;

          @Override
          public void event(Event event) {
            columns.addFields(event);
            found = found || shared.parser.parse(event, shared.sink) == null;
          }

          @Override
          public void reject(Reject reject) {}
        };
    Breaker breaker = shared.breakerFor("");
    try (FileText text = locate(file)) {
      InputStream bytes = text.from(0);
      byte[] chunk = shared.chunk;
      for (int n = bytes.read(chunk); n >= 0 && !search.found; n = bytes.read(chunk)) {
        breaker.feed(chunk, 0, n, search);
      }
    }
    breaker.finish(search);
    return search.found;
  }

  private static final class Replaced extends FileNotFoundException {
    private static final long serialVersionUID = 1L;

    Replaced() {
      super("Another file has its name.");
    }
  }
}
