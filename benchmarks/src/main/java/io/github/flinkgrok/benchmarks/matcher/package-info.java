/** The matcher alone, beside the JVM's other regex engines. */
@NullMarked
package io.github.flinkgrok.benchmarks.matcher;

import org.jspecify.annotations.NullMarked;
