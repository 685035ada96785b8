package io.github.flinkgrok.parse.plan;

import java.io.Serializable;
import java.time.Duration;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * How many rejects the user tolerates.
 *
 * @param maxErrors -1 for any number; null if it is not set
 * @param interval how often the count starts again; null if it is not set
 */
@Internal
public record RejectPolicy(@Nullable Integer maxErrors, @Nullable Duration interval)
    implements Serializable {}
