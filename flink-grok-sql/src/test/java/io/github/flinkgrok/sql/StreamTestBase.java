package io.github.flinkgrok.sql;

import io.github.flinkgrok.testing.kafka.Broker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A real broker, and short ways to read its topics through {@code grok-stream}. */
@Timeout(300)
abstract class StreamTestBase extends SqlTestBase {
  static final String BOUNDED = ", 'input.scan.bounded.mode' = 'latest-offset'";
  static final String LOG = "'grok.pattern' = '%{TIMESTAMP_ISO8601:ts} %{GREEDYDATA:message}'";
  static final String BY_POD =
      """
      'grok.envelope' = 'json', 'grok.envelope.text' = 'log', 'grok.envelope.key' = 'pod',
      'grok.breaker' = 'stack-trace',
      """;

  static Broker broker;

  @BeforeAll
  static void startBroker(@TempDir Path folder) throws IOException {
    broker = new Broker(folder);
  }

  @AfterAll
  static void stopBroker() {
    broker.close();
  }

  /** A shipper's message. */
  static String line(String pod, String text) {
    return "{\"pod\":\"" + pod + "\",\"log\":\"" + text.replace("\t", "\\t") + "\\n\"}";
  }

  static void send(String topic, int partition, String... messages) throws Exception {
    for (String message : messages) {
      broker.queue(topic, partition, null, null, message);
    }
    broker.flush();
  }

  /** The statement that creates the table {@code t}. */
  static String table(String topic, String columns, String options) {
    return """
    CREATE TABLE t (%s) WITH ('connector' = 'grok-stream', 'input.connector' = 'kafka',
      'input.properties.bootstrap.servers' = '%s', 'input.topic' = '%s',
      'input.scan.startup.mode' = 'earliest-offset', %s)
    """
        .formatted(columns, broker.address, topic, options);
  }

  List<String> texts(String sql) {
    return query(sql).stream().map(StreamTestBase::text).toList();
  }

  /** The first rows of a query that does not end. */
  List<String> first(int count, String sql) throws Exception {
    List<String> rows = new ArrayList<>();
    try (CloseableIterator<Row> results = tables.executeSql(sql).collect()) {
      while (rows.size() < count) {
        rows.add(text(results.next()));
      }
    }
    return rows;
  }

  private static String text(Row row) {
    return IntStream.range(0, row.getArity())
        .mapToObj(i -> String.valueOf(row.getField(i)))
        .collect(Collectors.joining(" | "));
  }
}
