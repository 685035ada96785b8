/** Tests of single values, and statistics over many, which all inference shares. */
@NullMarked
package io.github.flinkgrok.cli.suggest.values;

import org.jspecify.annotations.NullMarked;
