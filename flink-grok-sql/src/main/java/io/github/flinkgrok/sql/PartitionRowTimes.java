package io.github.flinkgrok.sql;

import io.github.flinkgrok.row.RowPipeline;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.apache.flink.api.connector.source.SourceOutput;
import org.apache.flink.util.Collector;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a format's last good row time for each partition. A reject with the time of a partition
 * that is ahead would advance the watermark of its own, whose good rows would then be late.
 *
 * <p>Flink does not tell a format the partition. But each has its own {@link SourceOutput}, which
 * makes its watermarks, and Kafka's connector holds that in a private field of the collector, or of
 * the collector that it wraps. A source with no such field counts as one partition.
 */
final class PartitionRowTimes {
  private static final int MAX_WRAPPERS = 4;

  private static final ClassValue<Optional<Field>> DOWNSTREAM =
      new ClassValue<>() {
        @Override
        protected Optional<Field> computeValue(Class<?> collector) {
          return Arrays.stream(collector.getDeclaredFields())
              .filter(field -> !Modifier.isStatic(field.getModifiers()))
              .filter(
                  field ->
                      field.getType() == SourceOutput.class || field.getType() == Collector.class)
              .filter(Field::trySetAccessible)
              .findFirst();
        }
      };

  private final RowPipeline pipeline;

  /** Weak, so that a partition that has ended is forgotten. */
  private final Map<@Nullable Object, byte @Nullable []> others = new WeakHashMap<>();

  private @Nullable Object current;

  PartitionRowTimes(RowPipeline pipeline) {
    this.pipeline = pipeline;
  }

  /** Turns the pipeline to the partition that this collector leads to now. */
  @SuppressWarnings("ReferenceEquality") // An output has only its identity.
  void turnTo(Collector<?> collector) {
    Object partition = outputBehind(collector);
    if (partition != current) {
      others.put(current, pipeline.lastRowTime());
      pipeline.lastRowTime(others.get(partition));
      current = partition;
    }
  }

  private static @Nullable Object outputBehind(Collector<?> collector) {
    Object next = collector;
    for (int i = 0; i < MAX_WRAPPERS && next instanceof Collector; i++) {
      Field field = DOWNSTREAM.get(next.getClass()).orElse(null);
      try {
        next = field == null ? null : field.get(next);
      } catch (IllegalAccessException e) {
        throw new LinkageError(e.getMessage(), e);
      }
    }
    return next instanceof SourceOutput ? next : null;
  }
}
