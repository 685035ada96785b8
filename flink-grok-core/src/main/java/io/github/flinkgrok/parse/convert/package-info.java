/**
 * Converts text to values of Flink's types, and writes those to a {@link
 * io.github.flinkgrok.parse.convert.ColumnSink}.
 */
@NullMarked
package io.github.flinkgrok.parse.convert;

import org.jspecify.annotations.NullMarked;
