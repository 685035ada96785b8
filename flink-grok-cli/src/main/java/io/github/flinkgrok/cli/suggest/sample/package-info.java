/** The sample of a log, and the helpers that all kinds of inference share. */
@NullMarked
package io.github.flinkgrok.cli.suggest.sample;

import org.jspecify.annotations.NullMarked;
