/** Unwraps the envelope around each line of a container's log. */
@NullMarked
package io.github.flinkgrok.breaker.container;

import org.jspecify.annotations.NullMarked;
