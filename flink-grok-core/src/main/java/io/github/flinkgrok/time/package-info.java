/**
 * Bytes to instants. A format becomes a layout, which reads UTF-8 bytes into the parts of a time
 * (year, hour, offset); one resolver checks the parts and turns them into a value. No step
 * allocates or throws, so a bad value costs no more than a good one.
 */
@NullMarked
package io.github.flinkgrok.time;

import org.jspecify.annotations.NullMarked;
