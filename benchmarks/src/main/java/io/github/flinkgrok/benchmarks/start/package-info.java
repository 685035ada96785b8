/** How long the command line takes to start. */
@NullMarked
package io.github.flinkgrok.benchmarks.start;

import org.jspecify.annotations.NullMarked;
