package io.github.flinkgrok.datastream.parsing;

import java.util.List;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a user asks for.
 *
 * @param derived whether each field of the expressions gets a column, beside the declared ones
 * @param kept the input's fields to carry over; null if the user has not said
 */
@Internal
public record ColumnRequest<O>(
    Class<O> type,
    boolean derived,
    List<RowType.RowField> declared,
    @Nullable List<String> kept,
    @Nullable String eventTime) {}
