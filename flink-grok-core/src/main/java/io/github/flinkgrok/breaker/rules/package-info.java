/** Conditions on fields, and the choice of a stream's rule from a rule set by them. */
@NullMarked
package io.github.flinkgrok.breaker.rules;

import org.jspecify.annotations.NullMarked;
