/** Unwraps what a container runtime or a log shipper has put around each line of a log. */
@NullMarked
package io.github.flinkgrok.breaker.envelope;

import org.jspecify.annotations.NullMarked;
