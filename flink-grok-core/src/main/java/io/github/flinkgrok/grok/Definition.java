package io.github.flinkgrok.grok;

import java.io.Serializable;

/**
 * A named pattern's text.
 *
 * @param origin where it was written, such as a file and line
 */
public record Definition(String text, String origin) implements Serializable {}
