/** Turns a program into a backtracking matcher in JVM bytecode, which counts its own work. */
@NullMarked
package io.github.flinkgrok.regex.compile;

import org.jspecify.annotations.NullMarked;
