package io.github.flinkgrok.breaker;

import java.io.Serializable;

/**
 * What is done to the bytes before they are cut.
 *
 * @param charset the charset's canonical name
 * @param replaceInvalid whether invalid bytes become U+FFFD instead of a reject
 */
public record Decoding(String charset, boolean replaceInvalid, Envelope envelope, boolean stripAnsi)
    implements Serializable {}
