/**
 * Flink's side of {@code grok-files}: the enumerator, the reader, the watermark and the saved
 * state.
 */
@NullMarked
package io.github.flinkgrok.files.source;

import org.jspecify.annotations.NullMarked;
