package io.github.flinkgrok.files;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.files.listing.FileGlob;
import io.github.flinkgrok.files.listing.ListedFile;
import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.grok.Expression;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.regex.Matcher;
import io.github.flinkgrok.regex.Outcome;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lists the files that the path and the layout choose. One thread may use it at a time. */
@Internal
public final class FileFinder {
  private static final Logger LOG = LoggerFactory.getLogger(FileFinder.class);
  private static final int LISTING_ATTEMPTS = 5;
  private static final long FIRST_PAUSE_MILLIS = 200;

  private final String pathOrGlob;
  private final FileGlob glob;
  private final @Nullable String pathField;
  private final @Nullable ExpressionSpec layoutSpec;
  private final List<Capture> captures;
  private final @Nullable Matcher layout;

  /** What the layout captures of a path. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  public record PathField(String name, byte[] path, int start, int end) {}

  public FileFinder(FileOptions options) {
    this(options.path(), options.layout(), options.pathField());
  }

  /** Takes what {@link FileOptions} has as its path and its layout. */
  public FileFinder(String pathOrGlob, @Nullable ExpressionSpec layoutSpec) {
    this(pathOrGlob, layoutSpec, null);
  }

  private FileFinder(
      String pathOrGlob, @Nullable ExpressionSpec layoutSpec, @Nullable String pathField) {
    this.pathOrGlob = pathOrGlob;
    this.glob = new FileGlob(pathOrGlob);
    this.pathField = pathField;
    this.layoutSpec = layoutSpec;
    Expression expression = layoutSpec == null ? null : layoutSpec.compile();
    captures = expression == null ? List.of() : expression.captures();
    layout = expression == null ? null : expression.matcher();
  }

  /** The files that a source would read now. */
  public List<Path> paths() throws IOException {
    return list().stream().map(ListedFile::path).toList();
  }

  /** Whether a source would read this file if it were there. It and the path are absolute. */
  public boolean wouldRead(String file) throws IOException {
    return glob.wouldFind(file).filter(this::chooses).isPresent();
  }

  /** Whether the layout chooses a file, by its path below the source's folder. */
  private boolean chooses(String below) {
    return fits(below.getBytes(UTF_8));
  }

  /**
   * Oldest first. A listing that fails is tried again, since an object store's may work the next
   * time.
   */
  public List<ListedFile> list() throws IOException {
    for (int attempt = 1; ; attempt++) {
      try {
        return glob.list(this::chooses).stream().sorted(ListedFile.OLDEST_FIRST).toList();
      } catch (IOException e) {
        if (attempt == LISTING_ATTEMPTS) {
          throw e;
        }
        LOG.info("Listing {} failed, and is tried again.", printable(pathOrGlob), e);
        pause(FIRST_PAUSE_MILLIS << (attempt - 1));
      }
    }
  }

  private static void pause(long millis) throws InterruptedIOException {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  /** Says why {@link #list} is empty. */
  public FileNotFoundException nothingFound() throws IOException {
    String message = "No file matches the path '" + pathOrGlob + "'";
    if (layoutSpec != null) {
      message += " and the layout '" + layoutSpec.source() + "'";
      message +=
          glob.list(any -> true).stream()
              .min(ListedFile.OLDEST_FIRST)
              .map(file -> ". The layout was searched for in paths such as '" + file.below() + "'")
              .orElse("");
    }
    return new FileNotFoundException(printable(message + "."));
  }

  public List<PathField> fields(ListedFile file) {
    byte[] path = file.below().getBytes(UTF_8);
    List<PathField> fields = new ArrayList<>();
    if (pathField != null) {
      byte[] whole = file.path().getPath().getBytes(UTF_8);
      fields.add(new PathField(pathField, whole, 0, whole.length));
    }
    if (layout != null && fits(path)) {
      for (Capture capture : captures) {
        int group = capture.group(layout);
        if (group >= 0) {
          fields.add(new PathField(capture.name(), path, layout.start(group), layout.end(group)));
        }
      }
    }
    return fields;
  }

  private boolean fits(byte[] path) {
    Outcome outcome = layout == null ? Outcome.MATCH : layout.search(path, 0, path.length, 0);
    if (outcome == Outcome.LIMIT) {
      throw new SpecException(
          "Option 'file-layout' needs too much work on " + quote(new String(path, UTF_8)) + ".");
    }
    return outcome == Outcome.MATCH;
  }
}
