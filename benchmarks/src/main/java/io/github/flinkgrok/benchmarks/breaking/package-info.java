/** The cost of breaking: a Java log with stack traces, and inputs far larger than the heap. */
@NullMarked
package io.github.flinkgrok.benchmarks.breaking;

import org.jspecify.annotations.NullMarked;
