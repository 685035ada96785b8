package io.github.flinkgrok.parse.plan;

import java.io.Serializable;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * The fields that one step reads.
 *
 * @param source null for the event's text
 * @param named those that its condition, {@code set} and {@code remove} name, by the name as
 *     written
 */
@Internal
public record StepInputs(@Nullable FieldRef source, Map<String, FieldRef> named)
    implements Serializable {
  Stream<FieldRef> all() {
    return Stream.concat(Stream.ofNullable(source), named.values().stream());
  }
}
