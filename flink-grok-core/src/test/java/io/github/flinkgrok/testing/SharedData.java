package io.github.flinkgrok.testing;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Third-party logs and pattern files, which are kept beside the repository and not in it. */
public final class SharedData {
  private SharedData() {}

  /** The file at a path such as {@code data/access/access.log}. Skips the test if it is absent. */
  public static Path path(String relative) {
    Path path = Path.of(System.getProperty("shared.dir")).resolve(relative).normalize();
    String absent = "The shared test data is absent: " + path;
    if (Boolean.getBoolean("shared.required") && !Files.exists(path)) {
      throw new AssertionError(absent);
    }
    assumeTrue(Files.exists(path), absent);
    return path;
  }
}
