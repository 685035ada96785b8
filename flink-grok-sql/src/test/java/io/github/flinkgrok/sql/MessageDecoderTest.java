package io.github.flinkgrok.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.ColumnList;
import io.github.flinkgrok.parse.plan.Binding;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;
import org.apache.flink.util.SimpleUserCodeClassLoader;
import org.apache.flink.util.UserCodeClassLoader;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The times of rejects, where one decoder reads several partitions in batches, as on Kafka. */
class MessageDecoderTest implements DeserializationSchema.InitializationContext {
  private static final long START = Instant.parse("2026-01-01T00:00:00Z").toEpochMilli();

  private MessageDecoder decoder;

  @BeforeEach
  void open() {
    BoundSpec spec =
        BoundSpec.of(
            Map.of("grok.regex", "(?<ts>\\d.*)"),
            BreakerType.NONE,
            Binding.declared(ColumnList.parse("ts TIMESTAMP_LTZ(3), _error STRING"))
                .withRowTimeFrom(List.of("ts")));
    decoder = new MessageDecoder(spec, "t", false, InternalTypeInfo.of(spec.plan().rowType()));
    decoder.open(this);
  }

  private long timeOf(Object message) throws IOException {
    return decoder
        .deserialize(message.toString().getBytes(UTF_8))
        .getTimestamp(0, 3)
        .getMillisecond();
  }

  @Test
  void aRejectIsNotAheadOfAPartitionThatHasBeenSeenToLag() throws IOException {
    long[] partitions = {START + 7_200_000, START, START + 3_600_000};
    for (int round = 0; round < 50; round++) {
      for (int partition = 0; partition < partitions.length; partition++) {
        if (round > 0) {
          assertThat(timeOf("bad")).isBetween(START, partitions[partition]);
        }
        for (int i = 0; i < 100; i++) {
          timeOf(Instant.ofEpochMilli(++partitions[partition]));
        }
      }
    }
  }

  @Test
  void inOnePartitionWithSomeDisorderARejectHasTheLastRowsTime() throws IOException {
    Random random = new Random(1);
    for (int second = 0; second < 5000; second++) {
      long late = random.nextInt(100) == 0 ? 3_600_000 : random.nextInt(5000);
      long time = timeOf(Instant.ofEpochMilli(START + 1000L * second - late));
      assertThat(timeOf("bad")).isEqualTo(time);
    }
  }

  @Override
  public MetricGroup getMetricGroup() {
    return new UnregisteredMetricsGroup();
  }

  @Override
  public UserCodeClassLoader getUserCodeClassLoader() {
    return SimpleUserCodeClassLoader.create(getClass().getClassLoader());
  }
}
