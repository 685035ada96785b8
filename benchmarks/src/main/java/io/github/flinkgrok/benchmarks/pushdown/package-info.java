/** Whole jobs whose WHERE or LIMIT needs a small part of a year of folders. */
@NullMarked
package io.github.flinkgrok.benchmarks.pushdown;

import org.jspecify.annotations.NullMarked;
