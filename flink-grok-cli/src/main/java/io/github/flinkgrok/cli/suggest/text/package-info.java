/** Infers the breaker and the patterns of plain text. */
@NullMarked
package io.github.flinkgrok.cli.suggest.text;

import org.jspecify.annotations.NullMarked;
