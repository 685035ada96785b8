/** Tailpipe's tables, formats and partitions, and their collection into Parquet. */
@NullMarked
package io.github.flinkgrok.convert.tailpipe;

import org.jspecify.annotations.NullMarked;
