/**
 * Cuts bytes into events. A {@link io.github.flinkgrok.breaker.BreakerSpec} makes a {@link
 * io.github.flinkgrok.breaker.Breaker}: a chain of stages that take chunks of any size, hold a
 * bounded amount of text, and can be saved between any two bytes.
 */
@NullMarked
package io.github.flinkgrok.breaker;

import org.jspecify.annotations.NullMarked;
