package io.github.flinkgrok.parse.extract;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.parse.plan.Column;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Why the current event is a reject.
 *
 * @param column the path of the column whose value is at fault, if one is
 */
@Internal
public record Fault(Reason reason, String detail, @Nullable String column) {
  public Fault(Reason reason, String detail) {
    this(reason, detail, null);
  }

  public static Fault missing(Column column) {
    return new Fault(
        Reason.MISSING_REQUIRED,
        "column %s has no value%s"
            .formatted(
                quote(column.path()), column.rowTime() ? ", and the watermark needs one" : ""),
        column.path());
  }
}
