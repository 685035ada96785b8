package io.github.flinkgrok.sql;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.event.SpecException;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.types.logical.LogicalType;

/** What {@link GrokFunction} and {@link GrokRegexFunction} share: all but the dialect. */
abstract class ExpressionFunction extends ParsingFunction {
  private static final long serialVersionUID = 1L;

  private final String expressionKey;

  /**
   * @param expressionKey the option that the argument {@code expr} stands for
   */
  ExpressionFunction(String expressionKey) {
    super(new FunctionSignature(List.of("input", "expr", "schema", "options"), 2));
    this.expressionKey = expressionKey;
  }

  @Override
  BoundSpec bind(Literals literals) {
    Map<String, String> options = literals.options();
    if (options.put(expressionKey, literals.required("expr")) != null) {
      throw new SpecException(
          "Option '%s' is already given, as the second argument. For one more, use '%s.2'."
              .formatted(expressionKey, expressionKey));
    }
    return BoundSpec.of(options, BreakerType.NONE, literals.columns().withRejectsReceived());
  }

  @Override
  CompiledCall compile(FunctionSignature signature, BoundSpec spec, LogicalType resultType) {
    return new OneRowCall(signature, spec, resultType);
  }
}
