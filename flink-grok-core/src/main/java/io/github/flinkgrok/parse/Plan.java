package io.github.flinkgrok.parse;

import io.github.flinkgrok.event.Reason;
import io.github.flinkgrok.event.Reject;
import io.github.flinkgrok.grok.Explainer;
import io.github.flinkgrok.grok.ExpressionSpec;
import java.io.Serializable;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** A spec bound to columns. It is immutable, and creates the parsers and counters that are not. */
public final class Plan implements Serializable {
  private static final long serialVersionUID = 1L;

  final ParseSpec spec;
  final List<Column> columns;
  final Inputs inputs;

  /** The positions, among the columns, of those that rows hold. */
  final List<Integer> selected;

  private final RowType allColumns;
  private final boolean rejectsReceived;

  /**
   * Keeps the generated code, and the JIT's work on it, alive from one file's parser to the next.
   */
  private transient volatile @Nullable List<ExpressionFields> expressions;

  Plan(
      ParseSpec spec,
      RowType allColumns,
      List<Column> columns,
      Inputs inputs,
      boolean rejectsReceived) {
    this.spec = spec;
    this.allColumns = allColumns;
    this.columns = columns;
    this.inputs = inputs;
    this.rejectsReceived = rejectsReceived;
    selected = IntStream.range(0, columns.size()).boxed().toList();
  }

  private Plan(Plan whole, List<Integer> selected) {
    spec = whole.spec;
    allColumns = whole.allColumns;
    columns = whole.columns;
    inputs = whole.inputs;
    rejectsReceived = whole.rejectsReceived;
    this.selected = selected;
  }

  /** The type of the rows that this plan's parsers write. */
  public RowType rowType() {
    return new RowType(
        allColumns.isNullable(), selected.stream().map(allColumns.getFields()::get).toList());
  }

  /**
   * A plan whose rows hold only these positions of {@link #rowType()}, in this order. It gives the
   * same rows and rejects otherwise.
   */
  public Plan project(int... positions) {
    return new Plan(this, Arrays.stream(positions).mapToObj(selected::get).toList());
  }

  /** Whether rejects reach the user, as rows or beside them. If not, they give no row. */
  public boolean rejectsReceived() {
    return rejectsReceived;
  }

  /** Whether a column, the expressions or the search for {@code _time} read a field. */
  public boolean reads(String field) {
    return Stream.of(
            columns.stream().flatMap(Column::values).flatMap(each -> each.sources().stream()),
            inputs.time().values().stream().flatMap(List::stream),
            Stream.ofNullable(inputs.text()))
        .flatMap(sources -> sources)
        .anyMatch(source -> source.field().equals(field));
  }

  /** The name of the first column that may not be NULL in a row, selected or not. */
  public Optional<String> requiredColumn() {
    return columns.stream()
        .filter(column -> column.required() || column.rowTime())
        .map(Column::path)
        .findFirst();
  }

  List<ExpressionFields> expressions() {
    List<ExpressionFields> compiled = expressions;
    if (compiled == null) {
      compiled = ExpressionFields.of(spec.extraction());
      expressions = compiled;
    }
    return compiled;
  }

  public Parser newParser() {
    return new Parser(this);
  }

  public List<ExpressionSpec> expressionSpecs() {
    return spec.extraction().expressions();
  }

  /** Empty if there are no expressions. */
  public Optional<Explainer> newExplainer() {
    return Optional.of(expressionSpecs()).filter(list -> !list.isEmpty()).map(Explainer::new);
  }

  /** A sentence on why no expression matched, where the reject's text is what they read. */
  private String diagnose(Reject reject) {
    if (reject.reason() != Reason.NO_MATCH || inputs.text() != null) {
      return "";
    }
    String which =
        spec.extraction().expressions().size() > 1
            ? " Expression %s comes nearest: %s."
            : " Why: %2$s.";
    return newExplainer()
        .map(explainer -> explainer.explain(reject.text()))
        .map(miss -> which.formatted(miss.expression(), miss.summary()))
        .orElse("");
  }

  /** Counts the rejects of one file, or one split of it. */
  public RejectCounter newFileCounter() {
    return new RejectCounter(
        spec.rejects(), rejectsReceived, false, InstantSource.system(), this::diagnose);
  }

  /** Counts the rejects of one subtask, in intervals of the clock's time. */
  public RejectCounter newStreamCounter(InstantSource clock) {
    return newStreamCounter(clock, false);
  }

  /**
   * The same, for a job that may take the rejects beside the rows.
   *
   * @param sideOutput whether it does
   */
  public RejectCounter newStreamCounter(InstantSource clock, boolean sideOutput) {
    return new RejectCounter(
        spec.rejects(), rejectsReceived || sideOutput, true, clock, this::diagnose);
  }
}
