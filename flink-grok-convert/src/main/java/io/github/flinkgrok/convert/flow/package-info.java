/**
 * What Logstash's filters and Cribl's functions share. A {@link
 * io.github.flinkgrok.convert.flow.Flow} follows an event's fields through a pipeline as
 * expressions. Parsing becomes the steps of one table, and all else the {@code SELECT} of a view.
 */
@NullMarked
package io.github.flinkgrok.convert.flow;

import org.jspecify.annotations.NullMarked;
