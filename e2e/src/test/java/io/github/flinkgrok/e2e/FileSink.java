package io.github.flinkgrok.e2e;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What Flink's file sink has committed. */
final class FileSink {
  private FileSink() {}

  static List<String> lines(Path folder) throws IOException {
    List<String> lines = new ArrayList<>();
    if (Files.isDirectory(folder)) {
      // Hidden files are uncommitted, and come and go.
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, "[!._]*")) {
        for (Path entry : entries) {
          lines.addAll(Files.isDirectory(entry) ? lines(entry) : Files.readAllLines(entry));
        }
      }
    }
    return lines;
  }
}
