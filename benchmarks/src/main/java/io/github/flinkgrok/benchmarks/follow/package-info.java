/** Following live files: the delay of a line, many files, the cost of a poll, and catching up. */
@NullMarked
package io.github.flinkgrok.benchmarks.follow;

import org.jspecify.annotations.NullMarked;
