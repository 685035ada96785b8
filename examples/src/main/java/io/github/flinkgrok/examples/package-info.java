/** Jobs to read and to deploy. {@code examples/run} starts one without a cluster. */
@NullMarked
package io.github.flinkgrok.examples;

import org.jspecify.annotations.NullMarked;
