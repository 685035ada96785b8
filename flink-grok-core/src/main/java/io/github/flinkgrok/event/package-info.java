/** The types that every other package shares: event, field, reject, reason and place. */
@NullMarked
package io.github.flinkgrok.event;

import org.jspecify.annotations.NullMarked;
