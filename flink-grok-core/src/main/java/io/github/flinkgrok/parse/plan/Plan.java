package io.github.flinkgrok.parse.plan;

import io.github.flinkgrok.grok.Explainer;
import io.github.flinkgrok.grok.ExpressionSpec;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** A spec bound to columns. It is immutable, and shared by all its parsers. */
@Internal
public final class Plan implements Serializable {
  private static final long serialVersionUID = 1L;

  public final ParseSpec spec;
  public final List<Column> columns;
  public final SharedBindings inputs;

  /** The positions, among the columns, of those that rows hold. */
  public final List<Integer> selected;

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
      SharedBindings inputs,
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

  /** Whether the table has a column for rejects, but the query reads none. */
  public boolean rejectsUnread() {
    Predicate<Column> receives =
        column -> column instanceof Column.BuiltIn own && own.kind().receivesRejects();
    return columns.stream().anyMatch(receives)
        && selected.stream().map(columns::get).noneMatch(receives);
  }

  /** Whether a column, the expressions or the search for {@code _time} read a field. */
  public boolean reads(String field) {
    return Stream.of(columnSources(), timeSources(), Stream.ofNullable(inputs.text()))
        .flatMap(sources -> sources)
        .anyMatch(source -> source.accepts(field));
  }

  public Stream<FieldRef> columnSources() {
    return columns.stream().flatMap(Column::values).flatMap(each -> each.sources().stream());
  }

  public Stream<FieldRef> timeSources() {
    return inputs.time().values().stream().flatMap(List::stream);
  }

  /** Whether the table has a reserved column, selected or not. */
  public boolean declares(ReservedColumn kind) {
    return columns.stream()
        .anyMatch(each -> each instanceof Column.BuiltIn own && own.kind() == kind);
  }

  /** Whether {@code _time} is searched for. */
  public boolean findsTime() {
    return declares(ReservedColumn.TIME);
  }

  /** Whether there are fields for {@code map-fields} to choose from. */
  public boolean mapsFields() {
    return declares(ReservedColumn.FIELDS) || inputs.derivesColumns();
  }

  /** The name of the first column that may not be NULL in a row, selected or not. */
  public Optional<String> requiredColumn() {
    List<String> own = RowTimeSources.leaves(columns).map(Column::path).toList();
    boolean needsRowTime = !inputs.rowTime().expression().hasValue(path -> !own.contains(path));
    return columns.stream()
        .filter(column -> column.required() || (column.rowTime() && needsRowTime))
        .map(Column::path)
        .findFirst();
  }

  public List<ExpressionFields> expressions() {
    List<ExpressionFields> compiled = expressions;
    if (compiled == null) {
      compiled = ExpressionFields.of(spec.extraction());
      expressions = compiled;
    }
    return compiled;
  }

  public List<ExpressionSpec> expressionSpecs() {
    return spec.extraction().expressions();
  }

  /** Empty if there are no expressions. */
  public Optional<Explainer> newExplainer() {
    return Optional.of(expressionSpecs()).filter(list -> !list.isEmpty()).map(Explainer::new);
  }
}
