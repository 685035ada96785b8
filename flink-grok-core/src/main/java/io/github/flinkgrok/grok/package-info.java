/** The pattern library, and expressions: text with tokens in, a regex and its fields out. */
@NullMarked
package io.github.flinkgrok.grok;

import org.jspecify.annotations.NullMarked;
