package io.github.flinkgrok.files;

import static io.github.flinkgrok.event.Messages.printable;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.files.listing.FileGlob;
import io.github.flinkgrok.files.listing.FileGlob.FolderFilter;
import io.github.flinkgrok.files.listing.FileLayout;
import io.github.flinkgrok.files.listing.ListedFile;
import io.github.flinkgrok.files.listing.PathField;
import io.github.flinkgrok.grok.ExpressionSpec;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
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
  private final @Nullable FileLayout layout;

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
    layout = layoutSpec == null ? null : new FileLayout(layoutSpec);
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
    return layout == null || layout.matches(below);
  }

  private boolean mayChooseBelow(String folder) {
    return layout == null || layout.mayMatchBelow(folder);
  }

  /** Oldest first. */
  public List<ListedFile> list() throws IOException {
    return list((folder, below) -> true);
  }

  /**
   * The same without the folders that a filter refuses. A listing that fails is tried again, since
   * an object store's may work the next time.
   */
  public List<ListedFile> list(FolderFilter folders) throws IOException {
    FolderFilter both = (folder, below) -> mayChooseBelow(below) && folders.enters(folder, below);
    for (int attempt = 1; ; attempt++) {
      try {
        return glob.list(this::chooses, both).stream().sorted(ListedFile.OLDEST_FIRST).toList();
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

  /** Whether {@link #list} would give any file. It enters no further folder once it has one. */
  public boolean findsAny() throws IOException {
    AtomicBoolean found = new AtomicBoolean();
    Predicate<String> first = below -> !found.get() && chooses(below) && !found.getAndSet(true);
    return !glob.list(first, (folder, below) -> !found.get() && mayChooseBelow(below)).isEmpty();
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
    List<PathField> fields = new ArrayList<>();
    if (pathField != null) {
      byte[] whole = file.path().getPath().getBytes(UTF_8);
      fields.add(new PathField(pathField, whole, 0, whole.length));
    }
    if (layout != null) {
      fields.addAll(layout.fields(file.below()));
    }
    return fields;
  }

  /** Some of the fields that all files in a folder share, by its path below the source's. */
  public List<PathField> fieldsBelow(String folder) {
    return layout == null
        ? List.of()
        : layout.fieldsBelow(folder).stream()
            .filter(each -> !each.name().equals(pathField))
            .toList();
  }
}
