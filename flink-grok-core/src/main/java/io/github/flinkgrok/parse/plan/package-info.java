/**
 * Binds columns to fields before any event is read. Everything here is immutable and serializable.
 */
@NullMarked
package io.github.flinkgrok.parse.plan;

import org.jspecify.annotations.NullMarked;
