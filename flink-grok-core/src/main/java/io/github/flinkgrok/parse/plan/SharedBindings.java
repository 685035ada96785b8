package io.github.flinkgrok.parse.plan;

import io.github.flinkgrok.event.Timing;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Field bindings shared by all columns.
 *
 * @param text what the expressions read; null for the event's text
 * @param time where {@code _time} is looked for, by the event's timing; empty for its text
 * @param byPosition the fields that the groups of a regex without names set
 * @param onlyExpressions whether every field comes from an expression, under a name known now
 * @param derivesColumns whether columns were made from the expressions' fields
 * @param rowTime the columns that a watermark depends on
 */
@Internal
public record SharedBindings(
    @Nullable FieldRef text,
    Map<Timing, List<FieldRef>> time,
    List<String> byPosition,
    boolean onlyExpressions,
    boolean derivesColumns,
    RowTimeSources rowTime)
    implements Serializable {}
