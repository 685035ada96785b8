/** Runs SQL scripts on an embedded Flink. */
@NullMarked
package io.github.flinkgrok.cli.sql;

import org.jspecify.annotations.NullMarked;
