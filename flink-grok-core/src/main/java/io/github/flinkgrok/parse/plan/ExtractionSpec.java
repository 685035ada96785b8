package io.github.flinkgrok.parse.plan;

import io.github.flinkgrok.grok.ExpressionSpec;
import io.github.flinkgrok.regex.Dialect;
import java.io.Serializable;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * How fields are taken from an event.
 *
 * @param source the field that the expressions read; null for the event's text
 * @param maxExec null for each expression's default
 * @param nameTemplate holds {@link #NAME_PLACEHOLDER}; null if names are to be cleaned
 * @param mapFields globs; null for every field
 */
@Internal
public record ExtractionSpec(
    Dialect dialect,
    List<ExpressionSpec> expressions,
    @Nullable String source,
    boolean matchAll,
    @Nullable Integer maxExec,
    @Nullable String nameTemplate,
    boolean overwrite,
    @Nullable List<String> mapFields)
    implements Serializable {
  public static final String NAME_PLACEHOLDER = "${name}";
}
