/**
 * The matcher: UTF-8 bytes and a regex in, group offsets out, in time linear in the text. A tree
 * from {@code syntax} is rewritten by {@code optimize} and lowered to a {@code program}, which
 * {@code compile} turns into bytecode. When that code has done too much work, {@code interpret}
 * takes over.
 */
@NullMarked
package io.github.flinkgrok.regex;

import org.jspecify.annotations.NullMarked;
