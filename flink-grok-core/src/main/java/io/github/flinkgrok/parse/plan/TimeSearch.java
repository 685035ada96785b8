package io.github.flinkgrok.parse.plan;

import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.time.TimeFormat;
import java.io.Serializable;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * How {@code _time} is found.
 *
 * @param current whether nothing is searched, and the time is the reference time
 * @param sources the fields to search; empty for the event's text
 * @param anchor the search starts where its match ends; null for the start
 */
@Internal
public record TimeSearch(
    boolean current,
    List<String> sources,
    @Nullable ExpressionSpec anchor,
    TimeFormat format,
    int scanBytes,
    @Nullable TimeBound earliest,
    @Nullable TimeBound latest)
    implements Serializable {}
