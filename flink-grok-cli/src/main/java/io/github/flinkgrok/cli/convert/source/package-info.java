/** Reads configuration files so that every value keeps its line. */
@NullMarked
package io.github.flinkgrok.cli.convert.source;

import org.jspecify.annotations.NullMarked;
