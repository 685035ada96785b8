/** Breakers that join several lines into one event. */
@NullMarked
package io.github.flinkgrok.breaker.multiline;

import org.jspecify.annotations.NullMarked;
