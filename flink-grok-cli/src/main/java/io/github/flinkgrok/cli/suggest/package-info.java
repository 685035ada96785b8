/**
 * Finds a table for a sample of a log: how it is decoded, then its breaker and patterns, then its
 * columns. Each step reads the sample with the real breaker and parser.
 */
@NullMarked
package io.github.flinkgrok.cli.suggest;

import org.jspecify.annotations.NullMarked;
