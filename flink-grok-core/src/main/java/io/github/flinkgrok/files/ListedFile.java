package io.github.flinkgrok.files;

import static io.github.flinkgrok.event.Messages.printable;

import java.util.Comparator;
import org.apache.flink.core.fs.Path;

/**
 * A file as a listing showed it.
 *
 * @param below its path below the folder that the source was given
 * @param modified in epoch milliseconds
 */
record ListedFile(Path path, String below, long size, long modified) {
  static final Comparator<ListedFile> OLDEST_FIRST =
      Comparator.comparingLong(ListedFile::modified).thenComparing(ListedFile::below);

  /** For messages. */
  String name() {
    return printable(path.toString());
  }
}
