package io.github.flinkgrok.benchmarks.follow;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** The most descriptors into a folder that Linux shows at once, sampled every few milliseconds. */
public final class OpenFiles implements InternalProfiler {
  static final String LABEL = "openFiles";
  static volatile Path folder = Path.of("none");

  private final AtomicInteger most = new AtomicInteger();
  private volatile boolean sampling;

  @Override
  public String getDescription() {
    return "Open files in the followed folder";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    sampling = true;
    Thread sampler =
        new Thread(
            () -> {
              while (sampling) {
                most.accumulateAndGet(count(), Math::max);
                LockSupport.parkNanos(5_000_000);
              }
            });
    sampler.setDaemon(true);
    sampler.start();
  }

  private static int count() {
    File[] descriptors =
        Objects.requireNonNullElse(new File("/proc/self/fd").listFiles(), new File[0]);
    return (int) Stream.of(descriptors).filter(OpenFiles::isInFolder).count();
  }

  private static boolean isInFolder(File descriptor) {
    try {
      return folder.equals(Files.readSymbolicLink(descriptor.toPath()).getParent());
    } catch (IOException closed) {
      return false;
    }
  }

  @Override
  public List<ScalarResult> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    sampling = false;
    return List.of(new ScalarResult(LABEL, most.get(), "files", AggregationPolicy.MAX));
  }
}
