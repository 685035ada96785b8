/** Recognises logs that name their own fields. */
@NullMarked
package io.github.flinkgrok.cli.suggest.structure;

import org.jspecify.annotations.NullMarked;
