/** Parses both dialects into one tree, in which flags, escapes and dialects no longer show. */
@NullMarked
package io.github.flinkgrok.regex.syntax;

import org.jspecify.annotations.NullMarked;
