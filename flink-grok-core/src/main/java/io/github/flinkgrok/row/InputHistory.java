package io.github.flinkgrok.row;

import org.apache.flink.annotation.Internal;

/**
 * What a {@link RowPipeline} remembers of one input from event to event, for a checkpoint.
 *
 * @param anyRow whether an event has given a row
 */
@Internal
public record InputHistory(RejectCounter.State rejects, boolean anyRow) {
  public static final InputHistory NONE = new InputHistory(new RejectCounter.State(0, 0), false);
}
