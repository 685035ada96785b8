/** The commands: one class each, listed in {@link io.github.flinkgrok.cli.Main}. */
@NullMarked
package io.github.flinkgrok.cli;

import org.jspecify.annotations.NullMarked;
