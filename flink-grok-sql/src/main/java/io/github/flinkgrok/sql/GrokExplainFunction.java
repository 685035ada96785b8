package io.github.flinkgrok.sql;

import io.github.flinkgrok.breaker.Breaker;
import io.github.flinkgrok.breaker.BreakerSpec;
import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.EventSink;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.grok.Explainer;
import io.github.flinkgrok.grok.Explanation;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.regex.Dialect;
import io.github.flinkgrok.regex.Extent;
import java.util.List;
import java.util.Map;
import org.apache.flink.annotation.PublicEvolving;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.inference.TypeInference;
import org.jspecify.annotations.Nullable;

/** {@code GROK_EXPLAIN(input, expr)}: one line on why a grok expression matches, or why not. */
@PublicEvolving
public final class GrokExplainFunction extends ScalarFunction {
  private static final long serialVersionUID = 1L;
  private static final BreakerSpec AS_IN_GROK =
      ResolvedSpec.fromOptions(Map.of(), BreakerType.NONE).breaker();

  private transient @Nullable String lastExpression;
  private transient @Nullable Explainer explainer;
  private transient @Nullable Breaker breaker;

  @Override
  public TypeInference getTypeInference(DataTypeFactory types) {
    return new FunctionSignature(List.of("input", "expr"), 2)
        .inference(Validation.ofLiteral(1, GrokExplainFunction::spec, DataTypes.STRING()));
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
    OnlyEvent event = new OnlyEvent();
    byte[] bytes = input.toBytes();
    if (breaker == null) {
      breaker = AS_IN_GROK.newBreaker("");
    }
    breaker.cutWhole(bytes, 0, bytes.length, event);
    if (event.reject != null) {
      return event.reject.error();
    }
    // A blank text is no event, and GROK matches it as it is.
    Explanation explanation = explainer.explain(event.text != null ? event.text : input.toString());
    return (explanation instanceof Explanation.Hit ? "match: " : "no-match: ")
        + explanation.summary();
  }

  private static final class OnlyEvent implements EventSink {
    private @Nullable String text;
    private @Nullable Reject reject;

    @Override
    public void event(Event event) {
      text = event.text();
    }

    @Override
    public void reject(Reject reject) {
      this.reject = reject;
    }
  }

  private static ExpressionSpec spec(String expression) {
    return ExpressionSpec.of(Dialect.GROK, expression, PatternLibrary.builtIn(), Extent.ANYWHERE);
  }
}
