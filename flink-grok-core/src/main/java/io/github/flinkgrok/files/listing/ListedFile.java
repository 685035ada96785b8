package io.github.flinkgrok.files.listing;

import static io.github.flinkgrok.event.Messages.printable;

import io.github.flinkgrok.decode.Compression;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.annotation.Internal;
import org.apache.flink.core.fs.Path;

/**
 * A file as a listing showed it.
 *
 * @param below its path below the folder that the source was given
 * @param modified in epoch milliseconds
 * @param inode a hash of a local file's inode, else 0. It only helps to notice a change
 */
@Internal
public record ListedFile(Path path, String below, long size, long modified, int inode)
    implements Serializable {
  public static final Comparator<ListedFile> OLDEST_FIRST =
      Comparator.comparingLong(ListedFile::modified).thenComparing(ListedFile::below);

  /** Whether there is nothing to read. A compressed file of no bytes is cut off, and must fail. */
  public boolean isBlank() {
    return size == 0 && !isNamedAsCompressed();
  }

  public boolean isNamedAsCompressed() {
    return Compression.isPromisedBy(path.getName());
  }

  /** The path of the original, if this is a compressed copy. */
  public String pathWithoutSuffix() {
    return FilenameUtils.removeExtension(path.toString());
  }

  /** Empty for a name without a dot. */
  public String suffix() {
    return FilenameUtils.getExtension(path.getName());
  }

  /** Without scheme and authority. */
  public String folder() {
    return StringUtils.defaultIfEmpty(StringUtils.substringBeforeLast(path.getPath(), "/"), "/");
  }

  /**
   * Whether it has hard links, or was reached through a symbolic one. True if that is not known.
   */
  public boolean mayHaveOtherPaths() {
    if (!FolderEntry.isLocal(path)) {
      return false;
    }
    java.nio.file.Path file = java.nio.file.Path.of(path.toUri());
    int depth = 1 + StringUtils.countMatches(below, '/');
    try {
      return Stream.iterate(file, java.nio.file.Path::getParent)
              .limit(depth)
              .anyMatch(Files::isSymbolicLink)
          || (Integer) Files.getAttribute(file, "unix:nlink") > 1;
    } catch (IOException | UnsupportedOperationException e) {
      return true;
    }
  }

  /** For messages. */
  public String name() {
    return printable(path.toString());
  }
}
