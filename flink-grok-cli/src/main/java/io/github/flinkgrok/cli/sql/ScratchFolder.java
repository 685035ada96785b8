package io.github.flinkgrok.cli.sql;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.util.FileUtils;

/**
 * The folder for the embedded Flink's temporary files, which goes with the process. A cluster
 * cleans up only some time after its job, and would leave 20 MB behind on each run.
 */
final class ScratchFolder {
  static final Path PATH = create();

  private ScratchFolder() {}

  private static Path create() {
    try {
      Path folder = Files.createTempDirectory("flink-grok");
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> FileUtils.deleteDirectoryQuietly(folder.toFile())));
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
