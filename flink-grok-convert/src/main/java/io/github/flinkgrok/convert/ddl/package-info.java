/** Writes SQL in which users' text stays text. */
@NullMarked
package io.github.flinkgrok.convert.ddl;

import org.jspecify.annotations.NullMarked;
