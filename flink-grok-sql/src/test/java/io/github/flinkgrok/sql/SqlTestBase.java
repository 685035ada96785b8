package io.github.flinkgrok.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.testutils.MiniClusterResourceConfiguration;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.types.Row;
import org.apache.flink.util.CollectionUtil;
import org.apache.flink.util.ExceptionUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A MiniCluster on loopback, a folder for logs, and short ways to query them. */
abstract class SqlTestBase {
  @RegisterExtension static final MiniClusterExtension CLUSTER = cluster(new Configuration());

  @TempDir Path logs;

  TableEnvironment tables;

  /** An environment that is made any earlier starts a cluster of its own for each job. */
  @BeforeEach
  void connect() {
    tables = environment(EnvironmentSettings.inStreamingMode());
  }

  static MiniClusterExtension cluster(Configuration settings) {
    for (String key :
        List.of("jobmanager.bind-host", "taskmanager.bind-host", "rest.bind-address")) {
      settings.setString(key, "127.0.0.1");
    }
    return new MiniClusterExtension(
        new MiniClusterResourceConfiguration.Builder()
            .setNumberSlotsPerTaskManager(2)
            .setConfiguration(settings)
            .build());
  }

  static TableEnvironment environment(EnvironmentSettings mode) {
    TableEnvironment tables = TableEnvironment.create(mode);
    tables.getConfig().set("parallelism.default", "1").set("table.local-time-zone", "UTC");
    tables.executeSql("LOAD MODULE grok");
    return tables;
  }

  Path write(String name, String text) throws IOException {
    Path file = logs.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  /** Creates the table {@code t} over the folder of logs. */
  void createTable(String columns, String options) {
    createTable("(" + columns + ")", logs.toString(), options);
  }

  void createTable(String schema, String path, String options) {
    tables.executeSql(
        "CREATE TABLE t %s WITH ('connector' = 'filesystem', 'format' = 'grok', 'path' = '%s', %s)"
            .formatted(schema, path, options));
  }

  List<Row> query(String sql) {
    return rows(tables.sqlQuery(sql));
  }

  static List<Row> rows(Table table) {
    return CollectionUtil.iteratorToList(table.execute().collect());
  }

  /**
   * The stack trace of the query's failure, with every message in it. The rows are not collected:
   * on Flink 2.2, a job that fails before its collecting sink is open can end the TaskManager.
   */
  String failureOf(String sql) {
    TableDescriptor nowhere = TableDescriptor.forConnector("blackhole").build();
    Throwable failure = catchThrowable(() -> tables.sqlQuery(sql).executeInsert(nowhere).await());
    assertThat(failure).as("the failure of %s", sql).isNotNull();
    return ExceptionUtils.stringifyException(failure);
  }
}
