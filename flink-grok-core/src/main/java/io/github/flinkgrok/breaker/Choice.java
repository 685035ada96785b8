package io.github.flinkgrok.breaker;

import java.io.Serializable;

/**
 * A rule of a rule set, and the streams that it is for.
 *
 * @param minRawLength how many of a stream's first characters the condition needs to see
 */
public record Choice(Condition condition, int minRawLength, Rule rule) implements Serializable {}
