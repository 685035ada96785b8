package io.github.flinkgrok.benchmarks.job;

import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.util.TestStreamEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.jspecify.annotations.Nullable;

/**
 * A session cluster in this JVM, on loopback and with default settings. The first job starts it.
 */
public final class Cluster {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int SLOTS = 2;

  private static @Nullable MiniCluster running;

  private Cluster() {}

  public static synchronized StreamExecutionEnvironment streams(int parallelism) throws Exception {
    if (running == null) {
      running =
          new MiniCluster(
              new MiniClusterConfiguration.Builder()
                  .setConfiguration(
                      new Configuration()
                          .set(RestOptions.BIND_PORT, "0")
                          .set(RestOptions.BIND_ADDRESS, LOOPBACK)
                          .set(JobManagerOptions.BIND_HOST, LOOPBACK)
                          .set(TaskManagerOptions.BIND_HOST, LOOPBACK))
                  .setNumSlotsPerTaskManager(SLOTS)
                  .build());
      running.start();
    }
    return new TestStreamEnvironment(running, parallelism);
  }

  public static StreamTableEnvironment tables(int parallelism) throws Exception {
    StreamTableEnvironment tables = StreamTableEnvironment.create(streams(parallelism));
    tables.executeSql("LOAD MODULE grok");
    return tables;
  }

  public static synchronized void stop() throws Exception {
    if (running != null) {
      running.close();
      running = null;
    }
  }

  public static String literal(Object text) {
    return "'" + text.toString().replace("'", "''") + "'";
  }
}
