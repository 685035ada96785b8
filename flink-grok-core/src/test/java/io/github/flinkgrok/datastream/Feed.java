package io.github.flinkgrok.datastream;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.Collector;

/** An endless source that a test feeds by hand. Its watermark is the last line's time. */
final class Feed implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Map<UUID, Queue<Line>> QUEUES = new ConcurrentHashMap<>();

  /** A line without text, which makes the source idle. */
  static final Line IDLE = new Line("", null, -1);

  private final UUID id = UUID.randomUUID();

  void send(Line... lines) {
    queue().addAll(List.of(lines));
  }

  DataStream<Line> in(StreamExecutionEnvironment env) {
    return in(env, "feed");
  }

  DataStream<Line> in(StreamExecutionEnvironment env, String uid) {
    return env.fromSequence(0, Long.MAX_VALUE - 1)
        .setParallelism(1)
        .uid(uid)
        .flatMap((Long tick, Collector<Line> out) -> poll(out), Types.POJO(Line.class))
        .setParallelism(1)
        .assignTimestampsAndWatermarks(
            WatermarkStrategy.<Line>forGenerator(context -> new AfterEachLine())
                .withTimestampAssigner((line, timestamp) -> line.time()));
  }

  private void poll(Collector<Line> out) throws InterruptedException {
    Line line = queue().poll();
    if (line == null) {
      Thread.sleep(5);
    } else {
      out.collect(line);
    }
  }

  private Queue<Line> queue() {
    return QUEUES.computeIfAbsent(id, key -> new ConcurrentLinkedQueue<>());
  }

  private static final class AfterEachLine implements WatermarkGenerator<Line> {
    @Override
    public void onEvent(Line line, long timestamp, WatermarkOutput output) {
      if (line.equals(IDLE)) {
        output.markIdle();
      } else {
        output.emitWatermark(new org.apache.flink.api.common.eventtime.Watermark(timestamp - 1));
      }
    }

    @Override
    public void onPeriodicEmit(WatermarkOutput output) {}
  }
}
