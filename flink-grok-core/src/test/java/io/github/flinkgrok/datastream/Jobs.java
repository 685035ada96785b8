package io.github.flinkgrok.datastream;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.testutils.MiniClusterResourceConfiguration;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.test.junit5.MiniClusterExtension;

/** Small jobs on a MiniCluster, with Kryo forbidden. */
final class Jobs {
  private Jobs() {}

  static MiniClusterExtension cluster() {
    return cluster(new Configuration());
  }

  static MiniClusterExtension cluster(Configuration config) {
    for (String key :
        List.of("rest.bind-address", "jobmanager.bind-host", "taskmanager.bind-host")) {
      config.setString(key, "127.0.0.1");
    }
    return new MiniClusterExtension(
        new MiniClusterResourceConfiguration.Builder()
            .setConfiguration(config)
            .setNumberSlotsPerTaskManager(4)
            .build());
  }

  /** Takes Flink's options as {@code key=value}. */
  static StreamExecutionEnvironment env(String... options) {
    Configuration config = new Configuration();
    config.setString("pipeline.generic-types", "false");
    config.setString("parallelism.default", "1");
    config.setString("execution.buffer-timeout.interval", "5 ms");
    for (String option : options) {
      String[] parts = option.split("=", 2);
      config.setString(parts[0], parts[1]);
    }
    StreamExecutionEnvironment env = StreamExecutionEnvironment.getExecutionEnvironment(config);
    env.configure(config);
    return env;
  }

  static <T> List<T> collect(DataStream<T> stream) throws Exception {
    return stream.executeAndCollect(10_000);
  }

  static List<String> print(DataStream<?> stream) throws Exception {
    return collect(stream).stream().map(String::valueOf).toList();
  }

  static void await(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(10);
    }
  }

  /** Returns the savepoint's path. */
  static String stop(JobClient job, Path folder) throws Exception {
    return job.stopWithSavepoint(false, folder.toUri().toString(), SavepointFormatType.CANONICAL)
        .get();
  }

  static String from(String savepoint) {
    return "execution.state-recovery.path=" + savepoint;
  }

  /** All the bytes of a folder's files, one character each. */
  static String contents(Path folder) throws IOException {
    StringBuilder all = new StringBuilder();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        all.append(Files.readString(file, java.nio.charset.StandardCharsets.ISO_8859_1));
      }
    }
    return all.toString();
  }
}
