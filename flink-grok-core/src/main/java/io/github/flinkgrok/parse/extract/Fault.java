package io.github.flinkgrok.parse.extract;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.parse.plan.Column;
import org.apache.flink.annotation.Internal;

/** Why the current event is a reject. */
@Internal
public record Fault(Reason reason, String detail) {
  public static Fault missing(Column column) {
    return new Fault(
        Reason.MISSING_REQUIRED,
        "column %s has no value%s"
            .formatted(
                quote(column.path()), column.rowTime() ? ", and the watermark needs one" : ""));
  }
}
