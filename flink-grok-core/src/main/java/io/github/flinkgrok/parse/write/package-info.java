/** Writes each column of a row from the extracted fields. */
@NullMarked
package io.github.flinkgrok.parse.write;

import org.jspecify.annotations.NullMarked;
