/** Reads configuration files so that every value keeps its line. */
@NullMarked
package io.github.flinkgrok.convert.source;

import org.jspecify.annotations.NullMarked;
