/** Chooses the columns' types, time formats and watermark. */
@NullMarked
package io.github.flinkgrok.cli.suggest.columns;

import org.jspecify.annotations.NullMarked;
