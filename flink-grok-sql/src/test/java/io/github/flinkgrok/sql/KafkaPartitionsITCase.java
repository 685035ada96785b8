package io.github.flinkgrok.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The times of rejects where the format reads several partitions, each with its own watermark. */
class KafkaPartitionsITCase extends StreamTestBase {
  private static final Instant TEN = Instant.parse("2026-03-05T10:00:00Z");

  /** With metadata the connector wraps its collector once more. */
  @ParameterizedTest
  @ValueSource(strings = {"0", "`partition`"})
  void aRejectHasTheTimeOfItsOwnPartitionAndMakesNoRowLate(String counted) throws Exception {
    String topic = "format-" + counted.length();
    broker.createTopic(topic, 2);
    // Each fetch takes one batch of each partition, and all but the first begin with a reject.
    for (int minute = 0; minute < 10; minute++) {
      for (int partition = 0; partition < 2; partition++) {
        if (minute > 0) {
          send(topic, partition, "garbage");
        }
        send(topic, partition, TEN.plusSeconds(3600L * partition + 60L * minute + 5) + " fine");
      }
    }
    tables.executeSql(
        """
        CREATE TABLE t (ts TIMESTAMP_LTZ(3), _error STRING, %s WATERMARK FOR ts AS ts) WITH (
          'connector' = 'kafka', 'properties.bootstrap.servers' = '%s', 'topic' = '%s',
          'scan.startup.mode' = 'earliest-offset', 'scan.bounded.mode' = 'latest-offset',
          'properties.max.partition.fetch.bytes' = '1', 'scan.watermark.emit.strategy' = 'on-event',
          'format' = 'grok', %s)
        """
            .formatted(
                counted.equals("0") ? "" : counted + " INT METADATA,", broker.address, topic, LOG));

    assertThat(
            texts(
                """
                SELECT DATE_FORMAT(window_start, 'HH:mm'), COUNT(*) - COUNT(_error), COUNT(_error), MAX(%s) >= 0
                FROM TABLE(TUMBLE(TABLE t, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
                GROUP BY window_start, window_end
                """
                    .formatted(counted)))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, 20)
                .mapToObj(
                    n -> "1%d:0%d | 1 | %d | true".formatted(n / 10, n % 10, n % 10 == 9 ? 0 : 1))
                .toList());
  }
}
