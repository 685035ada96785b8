/** Turns other systems' configuration into a Flink SQL script, or refuses it at its line. */
@NullMarked
package io.github.flinkgrok.convert;

import org.jspecify.annotations.NullMarked;
