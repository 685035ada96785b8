/** Chooses a stream's breaker from a rule set, by conditions on the stream's start. */
@NullMarked
package io.github.flinkgrok.breaker.rules;

import org.jspecify.annotations.NullMarked;
