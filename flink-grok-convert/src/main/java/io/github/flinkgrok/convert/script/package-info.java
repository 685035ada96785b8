/** The statements that the converters write, each checked with the real spec. */
@NullMarked
package io.github.flinkgrok.convert.script;

import org.jspecify.annotations.NullMarked;
