/** Runs the steps on an event, and keeps its fields as views of bytes. */
@NullMarked
package io.github.flinkgrok.parse.extract;

import org.jspecify.annotations.NullMarked;
