/**
 * The one loop from bytes to rows that every front uses, with its reject count, its metrics and the
 * {@code RowData} sink.
 */
@NullMarked
package io.github.flinkgrok.row;

import org.jspecify.annotations.NullMarked;
