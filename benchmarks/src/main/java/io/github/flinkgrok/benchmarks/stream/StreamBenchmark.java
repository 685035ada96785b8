package io.github.flinkgrok.benchmarks.stream;

import io.github.flinkgrok.benchmarks.Jmh;
import io.github.flinkgrok.benchmarks.job.Cluster;
import io.github.flinkgrok.benchmarks.job.Totals;
import io.github.flinkgrok.testing.kafka.Broker;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.apache.flink.util.FileUtils;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** One whole job over a topic, whose broker runs in the same JVM. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@OutputTimeUnit(TimeUnit.SECONDS)
@Warmup(iterations = 4)
@Measurement(iterations = 7)
@Fork(
    value = 1,
    jvmArgsAppend = {"-Xms1g", "-Xmx1g", "--add-opens=java.base/java.util=ALL-UNNAMED"})
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and calls the set-up.
public class StreamBenchmark {
  @Param public StreamJob job;

  /** Of the logs' own text. A shipper's JSON makes it three times as much. */
  @Param("60")
  public int megabytes;

  private Path folder;
  private Broker broker;
  private Totals expected;

  @Setup
  public void fillTopic() throws Exception {
    folder = Files.createTempDirectory("broker");
    broker = new Broker(folder);
    long bytes = megabytes * 1_000_000L;
    expected =
        job.joins()
            ? Topics.pods(broker, bytes, folder.resolve("java.log"))
            : Topics.accessLog(broker, bytes);
  }

  @Benchmark
  public void run() throws Exception {
    Jmh.verify(
        job.run(broker.address), job == StreamJob.RAW ? new Totals(expected.rows(), 0) : expected);
  }

  @TearDown
  public void cleanUp() throws Exception {
    Cluster.stop();
    broker.close();
    FileUtils.deleteDirectory(folder.toFile());
  }
}
