/** The operator that parses records into rows or objects. */
@NullMarked
package io.github.flinkgrok.datastream.parsing;

import org.jspecify.annotations.NullMarked;
