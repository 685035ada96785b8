/** Runs the suites through JMH, and prints their results as ratios to peers in the same run. */
@NullMarked
package io.github.flinkgrok.benchmarks;

import org.jspecify.annotations.NullMarked;
