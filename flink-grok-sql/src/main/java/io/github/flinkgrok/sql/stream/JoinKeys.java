package io.github.flinkgrok.sql.stream;

import io.github.flinkgrok.breaker.envelope.EnvelopeKeyReader;
import java.util.Objects;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Gives a message the key of its source, such as a pod. It includes the partition, because the
 * order of two partitions' lines is undefined. Savepoints hold these keys.
 */
final class JoinKeys {
  private final MessageLayout layout;
  private final @Nullable EnvelopeKeyReader envelope;

  JoinKeys(StreamPlan plan) {
    layout = plan.layout();
    envelope =
        plan.breaker().decoding().envelopeKeys().isEmpty() ? null : plan.breaker().newKeyReader();
  }

  String of(RowData message, byte[] bytes, String partition) {
    String declared = layout.joinKey(message);
    String key = declared.isEmpty() ? partition : partition + '/' + declared;
    return envelope == null ? key : key + '/' + Objects.toString(envelope.keyOf(bytes), "");
  }
}
