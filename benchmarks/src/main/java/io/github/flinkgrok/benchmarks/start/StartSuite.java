package io.github.flinkgrok.benchmarks.start;

import static io.github.flinkgrok.benchmarks.Table.number;
import static io.github.flinkgrok.benchmarks.Table.ratio;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.flinkgrok.benchmarks.Table;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The wall time of the README's first command, beside the same launcher with the JVM's defaults. If
 * {@code OTHER_CHECKOUT} names a checkout, the command runs there too, and that is the peer.
 */
public final class StartSuite {
  private static final int ROUNDS = 3;
  private static final String[] COMMAND = {"sql", "examples/access-log.sql"};

  /** The JVM's default. Given any -Xshare, the launcher leaves its cache alone. */
  private static final String NO_CACHE = "-Xshare:auto";

  private static final String JVM_DEFAULTS =
      NO_CACHE
          + " -XX:Tier4InvocationThreshold=5000 -XX:Tier4MinInvocationThreshold=600"
          + " -XX:Tier4CompileThreshold=15000 -XX:Tier4BackEdgeThreshold=40000";

  private record Launcher(String name, Path checkout, String javaOptions) {}

  private final Path cache;

  private StartSuite(Path cache) {
    this.cache = cache;
  }

  public static List<Table> run() throws IOException, InterruptedException {
    Path here = Path.of("").toAbsolutePath();
    List<Launcher> launchers = new ArrayList<>();
    launchers.add(new Launcher("Later runs, from the class cache", here, ""));
    launchers.add(new Launcher("The first run, with no cache", here, NO_CACHE));
    launchers.add(new Launcher("With no cache and the JVM's defaults", here, JVM_DEFAULTS));
    String other = System.getenv("OTHER_CHECKOUT");
    if (other != null) {
      launchers.add(new Launcher("The other checkout", Path.of(other).toAbsolutePath(), ""));
    }
    return List.of(new StartSuite(Files.createTempDirectory("cache")).measure(launchers));
  }

  /** The launchers take turns, and the last is the peer. */
  private Table measure(List<Launcher> launchers) throws IOException, InterruptedException {
    for (Launcher launcher : launchers) {
      // Builds, if need be.
      launch(launcher, "--version");
    }
    String report = launch(launchers.get(0), COMMAND);
    awaitCache();
    double[][] seconds = new double[launchers.size()][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      for (int i = 0; i < launchers.size(); i++) {
        long start = System.nanoTime();
        String printed = launch(launchers.get(i), COMMAND);
        seconds[i][round] = (System.nanoTime() - start) / 1e9;
        if (!printed.equals(report)) {
          throw new IllegalStateException(launchers.get(i) + " printed another report: " + printed);
        }
      }
    }
    Table table = new Table("The README's first command", "Wall time (s)", "Of the last row's");
    double peer = median(seconds[launchers.size() - 1]);
    for (int i = 0; i < launchers.size(); i++) {
      double time = median(seconds[i]);
      table.row(launchers.get(i).name(), number(time, 1), ratio(time / peer));
    }
    return table;
  }

  private String launch(Launcher launcher, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(arguments));
    command.add(0, launcher.checkout().resolve("bin/flink-grok").toString());
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(launcher.checkout().toFile())
            .redirectError(Redirect.INHERIT);
    builder.environment().put("JAVA_OPTS", launcher.javaOptions());
    builder.environment().put("XDG_CACHE_HOME", cache.toString());
    Process process = builder.start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.waitFor() != 0) {
      throw new IllegalStateException(command + " failed.");
    }
    return printed;
  }

  /** The launcher writes it in the background, after its first run. */
  private void awaitCache() throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(Duration.ofMinutes(3));
    while (Instant.now().isBefore(deadline)) {
      try (Stream<Path> files = Files.list(cache.resolve("flink-grok-classes"))) {
        if (files.anyMatch(file -> file.toString().endsWith(".jsa"))) {
          return;
        }
      }
      Thread.sleep(500);
    }
    throw new IllegalStateException("The launcher has written no class cache in " + cache);
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }
}
