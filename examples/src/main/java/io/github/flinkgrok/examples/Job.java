package io.github.flinkgrok.examples;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.common.serialization.SimpleStringEncoder;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.core.fs.Path;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.BasePathBucketAssigner;
import org.apache.flink.streaming.api.functions.sink.filesystem.rollingpolicies.OnCheckpointRollingPolicy;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** The arguments that all examples take. */
abstract class Job {
  @Option(names = "--input", description = "A file or folder. Default: ${DEFAULT-VALUE}")
  String input = "examples/pods.log";

  @Option(names = "--output", description = "A folder for the results. Default: standard output")
  @Nullable String output;

  @Option(names = "--parallelism", description = "Default: Flink's parallelism.default")
  @Nullable Integer parallelism;

  @Option(names = "-D", paramLabel = "KEY=VALUE", description = "One of Flink's options")
  Map<String, String> flinkOptions = new HashMap<>();

  @Option(names = "--help", usageHelp = true, description = "Shows this text")
  boolean help;

  abstract void run() throws Exception;

  /** A mistake is thrown, since {@code System.exit} would end a job cluster's own process. */
  void start(String... arguments) throws Exception {
    if (!CommandLine.printHelpIfRequested(new CommandLine(this).parseArgs(arguments))) {
      run();
    }
  }

  Configuration configuration() {
    Configuration configuration = Configuration.fromMap(flinkOptions);
    if (parallelism != null) {
      configuration.set(CoreOptions.DEFAULT_PARALLELISM, parallelism);
    }
    return configuration;
  }

  /** Flink's file sink commits at checkpoints, so they are on even if the cluster sets none. */
  StreamExecutionEnvironment environment() {
    StreamExecutionEnvironment env =
        StreamExecutionEnvironment.getExecutionEnvironment(configuration());
    if (!env.getCheckpointConfig().isCheckpointingEnabled()) {
      env.enableCheckpointing(Duration.ofSeconds(10).toMillis());
    }
    return env;
  }

  /** Writes lines to the folder {@code name} in the output, or prints them after that name. */
  void write(DataStream<String> lines, String name) {
    if (output == null) {
      lines.print(name).setParallelism(1);
      return;
    }
    lines
        .sinkTo(
            FileSink.forRowFormat(new Path(output, name), new SimpleStringEncoder<String>())
                .withBucketAssigner(new BasePathBucketAssigner<>())
                .withRollingPolicy(OnCheckpointRollingPolicy.build())
                .build())
        .uid(name);
  }
}
