package io.github.flinkgrok.grok;

import java.io.Serializable;
import org.apache.flink.annotation.Internal;

/**
 * A named pattern's text.
 *
 * @param origin where it was written, such as a file and line
 */
@Internal
public record Definition(String text, String origin) implements Serializable {}
