package io.github.flinkgrok.cli.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The stream of the log. It leaves out the warnings that a restarted job gives again. */
public final class RepeatedWarnings extends PrintStream {
  private static final int REMEMBERED = 10_000;
  private static final AtomicInteger RESTARTS = new AtomicInteger();

  private final PrintStream target;

  /** For each warning, the number of restarts before it first came. */
  private final Map<String, Integer> firstSeen = new HashMap<>();

  public RepeatedWarnings(PrintStream target) {
    super(target, true, UTF_8);
    this.target = target;
  }

  static void jobRestarts() {
    RESTARTS.incrementAndGet();
  }

  @Override
  public synchronized void println(@Nullable String line) {
    int restarts = RESTARTS.get();
    if (firstSeen.size() < REMEMBERED && line != null) {
      firstSeen.putIfAbsent(line, restarts);
    }
    if (firstSeen.getOrDefault(line, restarts) == restarts) {
      target.println(line);
    }
  }

  @Override
  public void print(@Nullable String text) {
    target.print(text);
  }
}
