/**
 * Breaking and parsing for the DataStream API. {@link io.github.flinkgrok.datastream.GrokStreams}
 * is the way in.
 */
@NullMarked
package io.github.flinkgrok.datastream;

import org.jspecify.annotations.NullMarked;
