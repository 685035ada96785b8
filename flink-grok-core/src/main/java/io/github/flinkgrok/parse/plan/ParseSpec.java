package io.github.flinkgrok.parse.plan;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.parse.convert.NumberMarks;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * All that the options say about turning an event into a row.
 *
 * @param columns each column's own options, by the name or dotted path that the user wrote
 * @param breakerGivesFields whether events come with fields that are only known at run time
 * @param runtimeFields those that a container runtime's envelope gives
 */
@Internal
public record ParseSpec(
    ExtractionSpec extraction,
    Map<String, ColumnOptions> columns,
    @Nullable String nullIf,
    NumberMarks marks,
    TimeSpec time,
    RejectPolicy rejects,
    boolean breakerGivesFields,
    List<String> runtimeFields)
    implements Serializable {

  /** Fails if the expressions' groups contradict each other or the options. */
  public ParseSpec {
    StepFields.of(extraction);
  }

  /** The same with other options for columns. */
  public ParseSpec withColumns(Map<String, ColumnOptions> others) {
    return new ParseSpec(
        extraction, others, nullIf, marks, time, rejects, breakerGivesFields, runtimeFields);
  }

  /**
   * Plans the rows of a binding.
   *
   * @throws SpecException if a column cannot be filled
   */
  public Plan bind(Binding binding) {
    return new Binder(this, binding).plan();
  }

  /** The fields that the steps set by names of their own. */
  public Set<String> capturedFields() {
    return DerivedColumns.names(StepFields.of(extraction));
  }

  /** Whether a step takes names from the event, and so can set any field. */
  public boolean namesFromEvent() {
    return StepFields.of(extraction).stream().anyMatch(StepFields::isOpen);
  }
}
