/** Steps and parsers, from a line to its row. */
@NullMarked
package io.github.flinkgrok.benchmarks.steps;

import org.jspecify.annotations.NullMarked;
