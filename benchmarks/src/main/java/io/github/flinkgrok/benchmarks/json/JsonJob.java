package io.github.flinkgrok.benchmarks.json;

import static io.github.flinkgrok.benchmarks.job.Cluster.literal;

import io.github.flinkgrok.benchmarks.job.Cluster;
import io.github.flinkgrok.benchmarks.job.Totals;
import java.nio.file.Path;
import org.apache.flink.table.api.TableEnvironment;

/** Ways to read each of the two JSON logs at parallelism 1. */
public enum JsonJob {
  SHIPPED_GROK(
      JsonLog.SHIPPED,
      "'format' = 'grok', 'grok.envelope' = 'json', 'grok.envelope.text' = 'log',"
          + " 'grok.pattern' = '%{COMBINEDAPACHELOG}'"),
  SHIPPED_RAW(JsonLog.SHIPPED, "'format' = 'raw'"),
  LINES_GROK(JsonLog.LINES, "'format' = 'grok', 'grok.breaker' = 'json'"),
  LINES_FLINK(JsonLog.LINES, "'format' = 'json', 'json.timestamp-format.standard' = 'ISO-8601'");

  final JsonLog log;
  private final String options;

  JsonJob(JsonLog log, String options) {
    this.log = log;
    this.options = options;
  }

  boolean parses() {
    return this != SHIPPED_RAW;
  }

  /** Runs the job, and gives its rows and the sum of their byte counts. */
  Totals run(Path file) throws Exception {
    String columns = parses() ? log.columns : "line STRING";
    TableEnvironment tables = Cluster.tables(1);
    tables.executeSql(
        "CREATE TABLE logs (%s) WITH ('connector' = 'filesystem', 'path' = %s, %s)"
            .formatted(columns, literal(file), options));
    tables.executeSql("CREATE TABLE results (" + columns + ") WITH ('connector' = 'totals')");
    tables.executeSql("INSERT INTO results SELECT * FROM logs").await();
    return Totals.take();
  }
}
