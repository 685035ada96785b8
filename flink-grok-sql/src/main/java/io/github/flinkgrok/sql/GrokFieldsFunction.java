package io.github.flinkgrok.sql;

import io.github.flinkgrok.breaker.BreakerType;
import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.grok.PatternLibrary;
import io.github.flinkgrok.parse.plan.Binding;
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

/** {@code GROK_FIELDS(expr)}: the names of a grok expression's fields, sorted by their bytes. */
@PublicEvolving
public final class GrokFieldsFunction extends ScalarFunction {
  private static final long serialVersionUID = 1L;

  @Override
  public TypeInference getTypeInference(DataTypeFactory types) {
    return new FunctionSignature(List.of("expr"), 1)
        .inference(
            Validation.ofLiteral(
                0, GrokFieldsFunction::fields, DataTypes.ARRAY(DataTypes.STRING())));
  }

  public String @Nullable [] eval(@Nullable StringData expression) {
    return expression == null ? null : fields(expression.toString());
  }

  /** A field is a capture that is also a derived column. */
  private static String[] fields(String expression) {
    List<String> columns =
        BoundSpec.of(Map.of("grok.pattern", expression), BreakerType.NONE, Binding.derived())
            .plan()
            .rowType()
            .getFieldNames();
    return ExpressionSpec.of(Dialect.GROK, expression, PatternLibrary.builtIn(), Extent.ANYWHERE)
        .compile()
        .captures()
        .stream()
        .map(Capture::name)
        .filter(columns::contains)
        .map(StringData::fromString)
        .sorted()
        .map(StringData::toString)
        .toArray(String[]::new);
  }
}
