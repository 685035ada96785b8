/** Runs a program in linear time, by never trying a state twice at one position. */
@NullMarked
package io.github.flinkgrok.regex.interpret;

import org.jspecify.annotations.NullMarked;
