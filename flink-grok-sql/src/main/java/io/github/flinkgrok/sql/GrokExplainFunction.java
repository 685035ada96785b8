package io.github.flinkgrok.sql;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.Explainer;
import io.github.flinkgrok.grok.Explanation;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.TypeInference;
import org.jspecify.annotations.Nullable;

/** {@code GROK_EXPLAIN(input, expr)}: one line on why a grok expression matches, or why not. */
public final class GrokExplainFunction extends ScalarFunction {
  private static final long serialVersionUID = 1L;

  private transient @Nullable String lastExpression;
  private transient @Nullable Explainer explainer;

  @Override
  public TypeInference getTypeInference(DataTypeFactory types) {
    return new Signature(List.of("input", "expr"), 2).inference(GrokExplainFunction::resultType);
  }

  public @Nullable String eval(@Nullable StringData input, @Nullable StringData expression) {
    if (input == null || expression == null) {
      return null;
    }
    String source = expression.toString();
    if (explainer == null || !source.equals(lastExpression)) {
      explainer = new Explainer(List.of(spec(source)));
      lastExpression = source;
    }
    Explanation explanation = explainer.explain(asEvent(input.toString()));
    return (explanation instanceof Explanation.Hit ? "match: " : "no-match: ")
        + explanation.summary();
  }

  /** As GROK sees it: each line end is LF, and none is left at the end. */
  private static String asEvent(String input) {
    return String.join("\n", input.lines().toList()).replaceFirst("(?<!\\n)\\n++\\z", "");
  }

  /** A mistake in a literal is found here, at planning. */
  private static Optional<DataType> resultType(CallContext call) {
    try {
      if (call.isArgumentLiteral(1)) {
        call.getArgumentValue(1, String.class).ifPresent(GrokExplainFunction::spec);
      }
    } catch (SpecException e) {
      throw new ValidationException(e.getMessage(), e);
    }
    return Optional.of(DataTypes.STRING());
  }

  private static ExpressionSpec spec(String expression) {
    return ExpressionSpec.of(Dialect.GROK, expression, PatternLibrary.builtIn(), Extent.ANYWHERE);
  }
}
