/** Rewrites and analyses that make matching cheaper and never change its result. */
@NullMarked
package io.github.flinkgrok.regex.optimize;

import org.jspecify.annotations.NullMarked;
