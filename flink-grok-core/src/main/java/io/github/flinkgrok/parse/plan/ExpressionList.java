package io.github.flinkgrok.parse.plan;

import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.regex.Dialect;
import java.io.Serializable;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * The expressions of one step, and how they are applied.
 *
 * @param maxExec null for each expression's default
 * @param nameTemplate holds {@link #NAME_PLACEHOLDER}; null if it is not set
 * @param appendSeparator stands between the parts that dissect appends
 */
@Internal
public record ExpressionList(
    List<ExpressionSpec> specs,
    boolean matchAll,
    @Nullable Integer maxExec,
    @Nullable String nameTemplate,
    String appendSeparator)
    implements Serializable {
  public static final String NAME_PLACEHOLDER = "${name}";

  public boolean isOf(Dialect dialect) {
    return !specs.isEmpty() && specs.get(0).dialect() == dialect;
  }
}
