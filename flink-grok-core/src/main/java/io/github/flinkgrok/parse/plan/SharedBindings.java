package io.github.flinkgrok.parse.plan;

import io.github.flinkgrok.event.Timing;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.flink.annotation.Internal;

/**
 * Field bindings shared by all columns.
 *
 * @param steps what each step reads
 * @param time where {@code _time} is looked for, by the event's timing; empty for its text
 * @param byPosition the fields that the groups of a regex without names set
 * @param fromPath the fields from a file's path, which a scalar takes before a step's value
 * @param fromRuntime the container runtime's fields that columns and steps can name
 * @param eventsHaveFields whether events come with any other fieldsn now
 * @param derivesColumns whether columns were made from the expressions' fields
 * @param rowTime the columns that a watermark depends on
 */
@Internal
public record SharedBindings(
    List<StepInputs> steps,
    Map<Timing, List<FieldRef>> time,
    List<String> byPosition,
    List<String> fromPath,
    List<String> fromRuntime,
    boolean eventsHaveFields,
    boolean derivesColumns,
    RowTimeSources rowTime)
    implements Serializable {}
