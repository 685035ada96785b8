/** DuckDB's types and scalar expressions, as Flink SQL that gives the same values. */
@NullMarked
package io.github.flinkgrok.convert.duckdb;

import org.jspecify.annotations.NullMarked;
