package io.github.flinkgrok.benchmarks.follow;

import io.github.flinkgrok.benchmarks.Logs;
import io.github.flinkgrok.benchmarks.job.Cluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;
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

/**
 * From a line's write to its row, alone or as one of 1,000 files that all grow, in a small heap.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 10)
@Measurement(iterations = 40)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xms256m", "-Xmx256m", "--add-opens=java.base/java.util=ALL-UNNAMED"})
public class DelayBenchmark {
  static final int POLL_MILLIS = 500;

  @Param({"1", "1000"})
  public int files;

  private final Random random = new Random(1);
  private List<String> lines;
  private Path folder;
  private FollowingJob job;
  private long written;

  @Setup
  public void start() throws Exception {
    lines = Logs.access();
    folder = Files.createTempDirectory("follow");
    job = new FollowingJob(folder, POLL_MILLIS);
    OpenFiles.folder = folder;
    write();
    job.awaitRows(written);
  }

  /** So that lines are written at any point of the interval. */
  @Setup(Level.Iteration)
  public void pause() throws InterruptedException {
    Thread.sleep(random.nextInt(POLL_MILLIS));
  }

  @Benchmark
  public void run() throws Exception {
    write();
    job.awaitRows(written);
  }

  private void write() throws IOException {
    for (int i = 0; i < files; i++) {
      // The number keeps two files from beginning alike.
      String line =
          lines.get((int) (written++ % lines.size())).replaceFirst("HTTP/1", "HTTP/" + written);
      Files.writeString(
          folder.resolve("web-" + i + ".log"),
          line + "\n",
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    }
  }

  @TearDown
  public void stop() throws Exception {
    job.close();
    Cluster.stop();
    FileUtils.deleteDirectory(folder.toFile());
  }
}
