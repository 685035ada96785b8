package io.github.flinkgrok.sql;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.Reject;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** Gives a row for each event of its input. */
public final class RowPerEventCall extends CompiledCall {
  private static final long serialVersionUID = 1L;

  RowPerEventCall(Signature signature, BoundSpec spec, LogicalType resultType) {
    super(signature, spec, resultType);
  }

  @Override
  public void eval(@Nullable StringData input) {
    if (input != null) {
      breakUp(input);
    }
  }

  @Override
  public void event(Event event) {
    Reject reject = parser.parse(event, sink);
    if (reject == null) {
      collect(sink.row());
    } else {
      reject(reject);
    }
  }

  @Override
  public void reject(Reject reject) {
    rejects.count(reject);
    if (spec.plan().rejectsReceived()) {
      parser.writeReject(reject, sink);
      collect(sink.row());
    }
  }
}
