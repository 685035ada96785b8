package io.github.flinkgrok.parse.plan;

import java.io.Serializable;
import java.util.List;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * How fields are taken from an event.
 *
 * @param steps in the order in which they run; step 1 may be missing
 * @param mapFields globs; null for every field
 */
@Internal
public record ExtractionSpec(List<StepSpec> steps, @Nullable List<String> mapFields)
    implements Serializable {
  /** The field that step 1 reads; null for the event's text. */
  public @Nullable String source() {
    return steps.isEmpty() || steps.get(0).number() != 1 ? null : steps.get(0).source();
  }

  /** Whether any step replaces the values of the fields that it sets. */
  public boolean overwrite() {
    return steps.stream().anyMatch(StepSpec::overwrite);
  }
}
