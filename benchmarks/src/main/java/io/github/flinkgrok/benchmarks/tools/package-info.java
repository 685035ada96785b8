/** A whole job beside programs other than Flink: {@code zcat} and DuckDB. */
@NullMarked
package io.github.flinkgrok.benchmarks.tools;

import org.jspecify.annotations.NullMarked;
