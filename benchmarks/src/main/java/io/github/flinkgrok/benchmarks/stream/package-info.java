/** {@code grok-stream} on a real broker, beside the format and the DataStream API. */
@NullMarked
package io.github.flinkgrok.benchmarks.stream;

import org.jspecify.annotations.NullMarked;
