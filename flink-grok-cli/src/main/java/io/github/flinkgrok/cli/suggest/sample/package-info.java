/** The sample of a log, and the options that are tried on it. */
@NullMarked
package io.github.flinkgrok.cli.suggest.sample;

import org.jspecify.annotations.NullMarked;
