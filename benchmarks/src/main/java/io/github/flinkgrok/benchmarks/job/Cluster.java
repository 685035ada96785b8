package io.github.flinkgrok.benchmarks.job;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/** Environments that start an embedded Flink for each job, on loopback, with default settings. */
public final class Cluster {
  private Cluster() {}

  public static StreamExecutionEnvironment streams(int parallelism) {
    Configuration configuration =
        new Configuration()
            .set(RestOptions.BIND_ADDRESS, "127.0.0.1")
            .set(JobManagerOptions.BIND_HOST, "127.0.0.1")
            .set(TaskManagerOptions.BIND_HOST, "127.0.0.1");
    return StreamExecutionEnvironment.createLocalEnvironment(parallelism, configuration);
  }

  public static StreamTableEnvironment tables(int parallelism) {
    StreamTableEnvironment tables = StreamTableEnvironment.create(streams(parallelism));
    tables.executeSql("LOAD MODULE grok");
    return tables;
  }

  public static String literal(Object text) {
    return "'" + text.toString().replace("'", "''") + "'";
  }
}
