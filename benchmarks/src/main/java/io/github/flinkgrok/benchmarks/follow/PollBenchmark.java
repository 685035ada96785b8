package io.github.flinkgrok.benchmarks.follow;

import io.github.flinkgrok.benchmarks.Jmh;
import io.github.flinkgrok.files.FileOptions;
import io.github.flinkgrok.files.tracking.FolderTracker;
import io.github.flinkgrok.grok.PatternLibrary;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.apache.flink.configuration.Configuration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One poll of a folder in which no file, or every file, has changed. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 8)
@Measurement(iterations = 9)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xms1g", "-Xmx1g", "--add-opens=java.base/java.util=ALL-UNNAMED"})
public class PollBenchmark {
  /** What happens to every file between two polls. */
  public enum Change {
    NONE,
    GROWN,
    RENAMED
  }

  @Param({"2000", "20000"})
  public int files;

  @Param public Change change;

  private Path folder;
  private FolderTracker tracker;
  private int generation;
  private long now;

  @Setup
  public void fill() throws IOException {
    folder = Files.createTempDirectory("poll");
    for (int i = 0; i < files; i++) {
      Files.writeString(file(i), "time,level,message\n2026-03-02,INFO,file " + i + "\n");
    }
    FileOptions options =
        FileOptions.read(
            new Configuration()
                .set(FileOptions.PATH, folder.toString())
                .set(FileOptions.MONITOR_INTERVAL, Duration.ofSeconds(1)),
            PatternLibrary.EMPTY);
    tracker = new FolderTracker(options, List.of(), 0, false, now);
    Jmh.verify(tracker.poll(now).newLogs().size(), files);
  }

  private Path file(int number) {
    return folder.resolve("app-" + number + ".log." + generation);
  }

  @Setup(Level.Iteration)
  public void changeAll() throws IOException {
    List<Path> before = IntStream.range(0, files).mapToObj(this::file).toList();
    generation += change == Change.RENAMED ? 1 : 0;
    for (int i = 0; i < files; i++) {
      if (change == Change.RENAMED) {
        Files.move(before.get(i), file(i));
      } else if (change == Change.GROWN) {
        Files.writeString(file(i), "2026-03-02,INFO,more\n", StandardOpenOption.APPEND);
      }
    }
    System.gc();
  }

  /** It runs in one thread and waits for nothing, so its time is CPU time. */
  @Benchmark
  public void run() throws IOException {
    now += 1000;
    FolderTracker.Poll poll = tracker.poll(now);
    Jmh.verify(
        List.of(poll.newLogs().size(), poll.changes().size(), tracker.known().size()),
        List.of(0, change == Change.NONE ? 0 : files, files));
  }

  @TearDown
  public void cleanUp() throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
  }
}
