package io.github.flinkgrok.datastream;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;

/** Shows a test what a running job emits. */
final class Seen<T> extends ProcessFunction<T, String> {
  private static final long serialVersionUID = 1L;
  private static final Map<UUID, List<Item<?>>> ITEMS = new ConcurrentHashMap<>();

  record Item<T>(T value, Long timestamp, long watermark) {}

  private final UUID id = UUID.randomUUID();

  static <T> Seen<T> in(DataStream<T> stream) {
    Seen<T> seen = new Seen<>();
    stream.process(seen, Types.STRING);
    return seen;
  }

  @Override
  public void processElement(T value, Context context, Collector<String> out) {
    items().add(new Item<>(value, context.timestamp(), context.timerService().currentWatermark()));
  }

  @SuppressWarnings("unchecked")
  List<Item<T>> items() {
    return (List<Item<T>>) (List<?>) ITEMS.computeIfAbsent(id, key -> new CopyOnWriteArrayList<>());
  }

  List<T> values() {
    return items().stream().map(Item::value).toList();
  }

  List<String> texts() {
    return values().stream().map(String::valueOf).toList();
  }

  List<String> await(int count) throws Exception {
    Jobs.await(() -> items().size() >= count);
    return texts();
  }
}
