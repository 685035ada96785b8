/** Finds the options that break a log into events with fields, known formats first. */
@NullMarked
package io.github.flinkgrok.cli.suggest.formats;

import org.jspecify.annotations.NullMarked;
