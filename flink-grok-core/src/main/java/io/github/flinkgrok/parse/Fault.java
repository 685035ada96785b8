package io.github.flinkgrok.parse;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.Reason;

/** Why the current event is a reject. */
record Fault(Reason reason, String detail) {
  static Fault missing(Column column) {
    return new Fault(
        Reason.MISSING_REQUIRED,
        "column %s has no value%s"
            .formatted(
                quote(column.path()), column.rowTime() ? ", and the watermark needs one" : ""));
  }
}
