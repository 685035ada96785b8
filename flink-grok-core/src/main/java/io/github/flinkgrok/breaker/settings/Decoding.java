package io.github.flinkgrok.breaker.settings;

import io.github.flinkgrok.breaker.Envelope;
import java.io.Serializable;
import org.apache.flink.annotation.Internal;

/**
 * What is done to the bytes before they are cut.
 *
 * @param charset the charset's canonical name
 * @param replaceInvalid whether invalid bytes become U+FFFD instead of a reject
 */
@Internal
public record Decoding(String charset, boolean replaceInvalid, Envelope envelope, boolean stripAnsi)
    implements Serializable {}
