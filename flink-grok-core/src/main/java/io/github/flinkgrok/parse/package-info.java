/**
 * An event in, a row or a reject out.
 *
 * <p>A {@link io.github.flinkgrok.parse.plan.ParseSpec} and the user's columns make an immutable
 * {@link io.github.flinkgrok.parse.plan.Plan}. Its {@link io.github.flinkgrok.parse.Parser} runs
 * the steps, which extract an event's fields into a table of byte views, from which each column
 * converts its value into a {@link io.github.flinkgrok.parse.convert.ColumnSink}. Of Flink, this
 * package uses only the logical types.
 */
@NullMarked
package io.github.flinkgrok.parse;

import org.jspecify.annotations.NullMarked;
