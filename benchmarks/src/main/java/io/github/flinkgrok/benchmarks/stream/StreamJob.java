package io.github.flinkgrok.benchmarks.stream;

import io.github.flinkgrok.benchmarks.job.AccessLogJob;
import io.github.flinkgrok.benchmarks.job.Cluster;
import io.github.flinkgrok.benchmarks.job.Totals;
import org.apache.flink.table.api.TableEnvironment;

/** Ways to read a topic at parallelism 1. The first four have watermarks on the log's times. */
public enum StreamJob {
  JOINED_IN_SQL,
  JOINED_BY_GROK_STREAMS,
  LINES_BY_CONNECTOR,
  LINES_BY_FORMAT,
  TWELVE_COLUMNS,
  RAW;

  static final String JAVA_LOG =
      "^%{TIMESTAMP_ISO8601:ts} %{LOGLEVEL:level} +\\[%{DATA:thread}\\] %{JAVACLASS:logger} - %{GREEDYDATA:message}";
  static final String JAVA_COLUMNS =
      "ts TIMESTAMP_LTZ(3), level STRING, thread STRING, logger STRING, message STRING";
  private static final String ACCESS_COLUMNS =
      "clientip STRING, `timestamp` TIMESTAMP_LTZ(3), verb STRING, request STRING, response INT,"
          + " `bytes` BIGINT, referrer STRING, agent STRING";

  boolean joins() {
    return this == JOINED_IN_SQL || this == JOINED_BY_GROK_STREAMS;
  }

  Totals run(String broker) throws Exception {
    String kafka =
        """
        'input.connector' = 'kafka', 'input.topic' = '%s', 'input.properties.bootstrap.servers' = '%s',
        'input.scan.startup.mode' = 'earliest-offset', 'input.scan.bounded.mode' = 'latest-offset'
        """
            .formatted(Topics.NAME, broker);
    switch (this) {
      case JOINED_IN_SQL -> joinInSql(kafka);
      case JOINED_BY_GROK_STREAMS -> GrokStreamsJoin.run(broker);
      case LINES_BY_CONNECTOR -> readLines("'connector' = 'grok-stream', " + kafka);
      case LINES_BY_FORMAT -> readLines("'format' = 'grok', " + kafka.replace("input.", ""));
      case TWELVE_COLUMNS ->
          readAll(
              AccessLogJob.COLUMNS,
              "'format' = 'grok', 'grok.pattern' = '%{COMBINEDAPACHELOG}'",
              kafka);
      case RAW -> readAll("line STRING", "'format' = 'raw'", kafka);
    }
    return Totals.take();
  }

  private static void joinInSql(String kafka) throws Exception {
    String columns = "`kubernetes.pod_name` STRING, " + JAVA_COLUMNS;
    sql(
        """
        (%s, WATERMARK FOR ts AS ts - INTERVAL '10' SECOND) WITH ('connector' = 'grok-stream', %s,
          'grok.envelope' = 'json', 'grok.envelope.text' = 'log', 'grok.breaker' = 'stack-trace',
          'grok.envelope.key' = 'kubernetes.pod_name,stream', 'grok.pattern' = '%s',
          'grok.breaker.flush-timeout' = '1 h')
        """
            .formatted(columns, kafka, JAVA_LOG),
        columns + ", `bytes` BIGINT",
        "*, CHAR_LENGTH(message)");
  }

  private static void readLines(String connector) throws Exception {
    sql(
        """
        (%s, WATERMARK FOR `timestamp` AS `timestamp` - INTERVAL '1' MINUTE)
        WITH (%s, 'grok.pattern' = '%%{COMBINEDAPACHELOG}')
        """
            .formatted(ACCESS_COLUMNS, connector),
        ACCESS_COLUMNS,
        "*");
  }

  private static void readAll(String columns, String format, String kafka) throws Exception {
    sql("(%s) WITH (%s, %s)".formatted(columns, format, kafka.replace("input.", "")), columns, "*");
  }

  private static void sql(String table, String results, String selected) throws Exception {
    TableEnvironment tables = Cluster.tables(1);
    tables.executeSql("CREATE TABLE logs " + table);
    tables.executeSql("CREATE TABLE results (" + results + ") WITH ('connector' = 'totals')");
    tables.executeSql("INSERT INTO results SELECT " + selected + " FROM logs").await();
  }
}
