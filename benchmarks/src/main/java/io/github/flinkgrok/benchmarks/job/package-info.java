/** Whole Flink jobs, from a file to a sink that only counts. */
@NullMarked
package io.github.flinkgrok.benchmarks.job;

import org.jspecify.annotations.NullMarked;
