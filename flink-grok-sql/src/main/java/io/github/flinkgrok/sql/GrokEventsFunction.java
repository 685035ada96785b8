package io.github.flinkgrok.sql;

import io.github.flinkgrok.breaker.BreakerType;
import java.util.List;
import org.apache.flink.annotation.PublicEvolving;
import org.apache.flink.table.types.logical.LogicalType;

/**
 * {@code GROK_EVENTS(input [, options [, schema]])}: one row per event in a text that holds
 * several. As in a table, rejects are rows if {@code schema} has a column for them.
 */
@PublicEvolving
public final class GrokEventsFunction extends ParsingFunction {
  private static final long serialVersionUID = 1L;

  public GrokEventsFunction() {
    super(new FunctionSignature(List.of("input", "options", "schema"), 1));
  }

  @Override
  BoundSpec bind(Literals literals) {
    return BoundSpec.of(literals.options(), BreakerType.LINE, literals.columns());
  }

  @Override
  CompiledCall compile(FunctionSignature signature, BoundSpec spec, LogicalType resultType) {
    return new RowPerEventCall(signature, spec, resultType);
  }
}
