package io.github.flinkgrok.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the fuzz targets, with their checks, on their seeds and past findings. */
public final class FuzzSeedsTest {
  record Seed(String target, String escaped) {
    byte[] input() {
      return escaped.translateEscapes().getBytes(UTF_8);
    }
  }

  static List<Seed> seeds() throws IOException {
    try (InputStream in = Fuzz.class.getResourceAsStream("/fuzz/seeds.txt")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> !line.startsWith("#"))
          .map(line -> line.split(" ", 2))
          .map(parts -> new Seed(parts[0], parts[1]))
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void passesItsTarget(Seed seed) throws IOException {
    Fuzz.run(seed.target(), seed.input());
  }

  /** Writes the seeds of a target into a folder, as Jazzer reads them. */
  public static void main(String[] args) throws IOException {
    for (Seed seed : seeds()) {
      if (seed.target().equals(args[0])) {
        Files.write(Path.of(args[1], "seed" + seed.escaped().hashCode()), seed.input());
      }
    }
  }
}
