/**
 * The graph of states that both engines run: the tree, with what follows each step made explicit.
 */
@NullMarked
package io.github.flinkgrok.regex.program;

import org.jspecify.annotations.NullMarked;
