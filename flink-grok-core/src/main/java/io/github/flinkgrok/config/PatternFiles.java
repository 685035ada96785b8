package io.github.flinkgrok.config;

import static io.github.flinkgrok.event.Messages.printable;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.PatternLibrary;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.flink.core.fs.FileStatus;
import org.apache.flink.core.fs.Path;

/** Reads the files and folders of {@code patterns-path}, on any Flink file system. */
final class PatternFiles {
  private static final int MAX_MEBIBYTES = 16;
  private static final Pattern HIDDEN_OR_BACKUP =
      Pattern.compile(
          "(?is)[.#].*|.*~|.*\\.(bak|old|orig|rej|save|sw[op]|tmp|dpkg-\\w+|rpm(new|save))");

  private PatternFiles() {}

  /** The library with the patterns at a path, which shadow its own. */
  static PatternLibrary addTo(PatternLibrary library, String path) {
    PatternLibrary grown = library;
    for (Path file : files(path)) {
      grown = grown.withFile(file.toString(), text(file));
    }
    return grown;
  }

  private static List<Path> files(String written) {
    try {
      Path path = new Path(written);
      if (!path.getFileSystem().getFileStatus(path).isDir()) {
        return List.of(path);
      }
      FileStatus[] listing = path.getFileSystem().listStatus(path);
      if (listing == null) {
        throw refusal(written, "cannot be listed");
      }
      List<Path> files =
          Arrays.stream(listing)
              .filter(entry -> !entry.isDir())
              .map(FileStatus::getPath)
              .filter(file -> !HIDDEN_OR_BACKUP.matcher(file.getName()).matches())
              .sorted(Comparator.comparing(Path::getName))
              .toList();
      if (files.isEmpty()) {
        throw refusal(written, "holds no pattern file (folders inside it are not read)");
      }
      return files;
    } catch (FileNotFoundException e) {
      throw refusal(written, "does not exist, or may not be read");
    } catch (SpecException e) {
      throw e;
    } catch (IOException | IllegalArgumentException e) {
      throw refusal(written, "cannot be read: " + e.getMessage());
    }
  }

  private static String text(Path file) {
    try {
      return TextFile.read(file, MAX_MEBIBYTES);
    } catch (IOException e) {
      throw refusal(file.toString(), "cannot be read: " + e.getMessage());
    }
  }

  private static SpecException refusal(String path, String why) {
    return new SpecException(printable("Option 'grok.patterns-path': '" + path + "' " + why + "."));
  }
}
