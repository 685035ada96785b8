/** Prints rows and messages, so that no text from a log can drive the terminal. */
@NullMarked
package io.github.flinkgrok.cli.output;

import org.jspecify.annotations.NullMarked;
