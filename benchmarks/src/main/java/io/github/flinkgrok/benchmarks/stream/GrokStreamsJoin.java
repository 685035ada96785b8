package io.github.flinkgrok.benchmarks.stream;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import io.github.flinkgrok.benchmarks.job.Cluster;
import io.github.flinkgrok.benchmarks.job.Totals;
import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.GrokSpec;
import io.github.flinkgrok.datastream.Columns;
import io.github.flinkgrok.datastream.GrokStreams;
import io.github.flinkgrok.datastream.StreamEvent;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.serialization.AbstractDeserializationSchema;
import org.apache.flink.connector.kafka.source.KafkaSource;
import org.apache.flink.connector.kafka.source.enumerator.initializer.OffsetsInitializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.types.Row;

/** The job of {@link StreamJob#JOINED_IN_SQL}, as docs/datastream.md has one write it. */
public final class GrokStreamsJoin {
  /** What is shuffled: only the parts of a message that the job needs. */
  public record Line(String pod, String stream, String text) {}

  record Shipped(String log, String stream, Kubernetes kubernetes) {}

  record Kubernetes(@JsonProperty("pod_name") String podName) {}

  private static final class Unwrap extends AbstractDeserializationSchema<Line> {
    private static final long serialVersionUID = 1L;
    private static final ObjectReader JSON =
        new ObjectMapper()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .readerFor(Shipped.class);

    @Override
    public Line deserialize(byte[] message) throws IOException {
      Shipped shipped = JSON.readValue(message);
      return new Line(shipped.kubernetes.podName, shipped.stream, shipped.log);
    }
  }

  private GrokStreamsJoin() {}

  static void run(String broker) throws Exception {
    GrokSpec spec =
        GrokSpec.fromOptions(
            Map.of("grok.pattern", StreamJob.JAVA_LOG, "grok.breaker.flush-timeout", "1 h"),
            BreakerType.STACK_TRACE);
    KafkaSource<Line> topic =
        KafkaSource.<Line>builder()
            .setBootstrapServers(broker)
            .setTopics(Topics.NAME)
            .setStartingOffsets(OffsetsInitializer.earliest())
            .setBounded(OffsetsInitializer.latest())
            .setValueOnlyDeserializer(new Unwrap())
            .build();
    WatermarkStrategy<Line> watermarks =
        WatermarkStrategy.<Line>forBoundedOutOfOrderness(Duration.ofSeconds(10))
            .withTimestampAssigner(GrokStreams.lineTimes(Line::text, spec));

    StreamExecutionEnvironment env = Cluster.streams(1);
    DataStream<StreamEvent<Line>> events =
        GrokStreams.breakEvents(
            env.fromSource(topic, watermarks, "pods").keyBy(line -> line.pod + '/' + line.stream),
            Line::text,
            spec);
    GrokStreams.parse(events, spec, Columns.of(StreamJob.JAVA_COLUMNS).keep("pod"))
        .rows()
        .sinkTo(Totals.sink((Row row) -> String.valueOf(row.getField("message")).length()));
    env.execute();
  }
}
