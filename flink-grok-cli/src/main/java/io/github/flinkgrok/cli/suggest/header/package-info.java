/** Infers a pattern for lines in no known format, from the header that they share. */
@NullMarked
package io.github.flinkgrok.cli.suggest.header;

import org.jspecify.annotations.NullMarked;
