package io.github.flinkgrok.parse.plan;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.parse.convert.NumberMarks;
import java.io.Serializable;
import java.util.Map;
import java.util.Set;
import org.apache.flink.annotation.Internal;
import org.jspecify.annotations.Nullable;

/**
 * All that the options say about turning an event into a row.
 *
 * @param columns each column's own options, by the name or dotted path that the user wrote
 * @param breakerGivesFields whether events come with fields that are only known at run time
 */
@Internal
public record ParseSpec(
    ExtractionSpec extraction,
    Map<String, ColumnOptions> columns,
    @Nullable String nullIf,
    NumberMarks marks,
    TimeSpec time,
    RejectPolicy rejects,
    boolean breakerGivesFields)
    implements Serializable {

  /** Fails if the expressions' groups contradict each other or the options. */
  public ParseSpec {
    ExpressionFields.of(extraction);
  }

  /** The same with other options for columns. */
  public ParseSpec withColumns(Map<String, ColumnOptions> others) {
    return new ParseSpec(extraction, others, nullIf, marks, time, rejects, breakerGivesFields);
  }

  /**
   * Plans the rows of a binding.
   *
   * @throws SpecException if a column cannot be filled
   */
  public Plan bind(Binding binding) {
    return new Binder(this, binding).plan();
  }

  /** The fields that the expressions set by names of their own. */
  public Set<String> capturedFields() {
    return DerivedColumns.names(ExpressionFields.of(extraction));
  }

  /** Whether the expressions take names from the event, and so can set any field. */
  public boolean namesFromEvent() {
    return ExpressionFields.of(extraction).stream().anyMatch(each -> !each.pairs().isEmpty());
  }
}
