package io.github.flinkgrok.files;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.grok.Expression;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.regex.Matcher;
import io.github.flinkgrok.regex.Outcome;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.fs.Path;
import org.jspecify.annotations.Nullable;

/** Lists the files that the path and the layout choose. One thread may use it at a time. */
@Internal
public final class FileFinder {
  private final String pathOrGlob;
  private final @Nullable ExpressionSpec layoutSpec;
  private final List<Capture> captures;
  private final @Nullable Matcher layout;

  /** What the layout captures of a path. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Field(String name, byte[] path, int start, int end) {}

  FileFinder(FileOptions options) {
    this(options.path(), options.layout());
  }

  /** Takes what {@link FileOptions} has as its path and its layout. */
  public FileFinder(String pathOrGlob, @Nullable ExpressionSpec layoutSpec) {
    this.pathOrGlob = pathOrGlob;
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
    return FileGlob.wouldFind(pathOrGlob, file).filter(this::chooses).isPresent();
  }

  /** Whether the layout chooses a file, by its path below the source's folder. */
  private boolean chooses(String below) {
    return fits(below.getBytes(UTF_8));
  }

  /** Oldest first. */
  List<ListedFile> list() throws IOException {
    return FileGlob.list(pathOrGlob).stream()
        .filter(file -> chooses(file.below()))
        .sorted(ListedFile.OLDEST_FIRST)
        .toList();
  }

  /** Says why {@link #list} is empty. */
  FileNotFoundException nothingFound() throws IOException {
    String message = "No file matches the path '" + pathOrGlob + "'";
    if (layoutSpec != null) {
      message += " and the layout '" + layoutSpec.source() + "'";
      message +=
          FileGlob.list(pathOrGlob).stream()
              .min(ListedFile.OLDEST_FIRST)
              .map(file -> ". The layout was searched for in paths such as '" + file.below() + "'")
              .orElse("");
    }
    return new FileNotFoundException(printable(message + "."));
  }

  List<Field> fields(ListedFile file) {
    byte[] path = file.below().getBytes(UTF_8);
    List<Field> fields = new ArrayList<>();
    if (layout != null && fits(path)) {
      for (Capture capture : captures) {
        int group = capture.group(layout);
        if (group >= 0) {
          fields.add(new Field(capture.name(), path, layout.start(group), layout.end(group)));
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
