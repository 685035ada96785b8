/** The immutable description of one breaker: its type, its limits and how bytes are decoded. */
@NullMarked
package io.github.flinkgrok.breaker.settings;

import org.jspecify.annotations.NullMarked;
