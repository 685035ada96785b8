package io.github.flinkgrok.sql;

import org.apache.flink.annotation.Internal;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** Gives a row for each event of its input. */
@Internal
public final class RowPerEventCall extends CompiledCall {
  private static final long serialVersionUID = 1L;

  RowPerEventCall(FunctionSignature signature, BoundSpec spec, LogicalType resultType) {
    super(signature, spec, resultType);
  }

  @Override
  public void eval(@Nullable StringData input) {
    if (input != null) {
      breakUp(input, pipeline);
    }
  }
}
