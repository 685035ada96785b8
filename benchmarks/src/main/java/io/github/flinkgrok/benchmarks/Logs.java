package io.github.flinkgrok.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/** The benchmarks' input: real logs from beside the repository, or else generated lines. */
public final class Logs {
  private static final int GENERATED_LINES = 10_000;

  private Logs() {}

  public static Optional<Path> shared(String relative) {
    return Optional.of(Path.of(System.getProperty("shared.dir"), "data", relative))
        .filter(Files::exists);
  }

  /** Complete lines of an Apache access log. */
  public static List<String> access() throws IOException {
    Optional<Path> real = shared("access/access.log");
    return real.isPresent()
        ? Files.readAllLines(real.get()).stream().filter(line -> line.endsWith("\"")).toList()
        : generatedAccess();
  }

  public static List<String> generatedAccess() {
    Random random = new Random(1);
    return Stream.generate(
            () ->
                String.format(
                    Locale.ROOT,
                    "10.%d.%d.%d - - [%02d/May/2025:%02d:%02d:07 +0000] \"%s /shop/%x/item.html"
                        + " HTTP/1.1\" %d %d \"https://example.com/%x\" \"Mozilla/5.0 (X11; Linux"
                        + " x86_64; rv:%d.0) Gecko/20100101 Firefox/128.0\"",
                    random.nextInt(256),
                    random.nextInt(256),
                    random.nextInt(256),
                    1 + random.nextInt(28),
                    random.nextInt(24),
                    random.nextInt(60),
                    random.nextInt(9) == 0 ? "POST" : "GET",
                    random.nextLong() >>> random.nextInt(60),
                    random.nextInt(20) == 0 ? 404 : 200,
                    random.nextInt(1 << random.nextInt(20)),
                    random.nextInt(),
                    90 + random.nextInt(40)))
        .limit(GENERATED_LINES)
        .toList();
  }

  /** Writes the lines again and again, up to about this size, and says how often. */
  public static int repeat(List<String> lines, long bytes, Path file) throws IOException {
    byte[] once = (String.join("\n", lines) + "\n").getBytes(UTF_8);
    int copies = (int) Math.max(1, Math.round((double) bytes / once.length));
    try (OutputStream out = Files.newOutputStream(file)) {
      for (int i = 0; i < copies; i++) {
        out.write(once);
      }
    }
    settle(file);
    return copies;
  }

  /** Waits until a file is on disk, so that writing it back does not compete with a measurement. */
  public static void settle(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.force(false);
    }
  }
}
