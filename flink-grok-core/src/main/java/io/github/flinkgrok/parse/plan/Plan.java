package io.github.flinkgrok.parse.plan;

import io.github.flinkgrok.event.WantedFields;
import io.github.flinkgrok.grok.ExpressionSpec;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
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
  private transient volatile @Nullable List<StepFields> steps;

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

  /** Whether a column, a step or the search for {@code _time} reads a field. */
  public boolean reads(String field) {
    return Stream.of(columnSources(), timeSources(), stepSources())
        .flatMap(sources -> sources)
        .anyMatch(source -> source.accepts(field));
  }

  public Stream<FieldRef> columnSources() {
    return columns.stream().flatMap(Column::values).flatMap(each -> each.sources().stream());
  }

  public Stream<FieldRef> stepSources() {
    return inputs.steps().stream().flatMap(StepInputs::all);
  }

  public Stream<FieldRef> timeSources() {
    return inputs.time().values().stream().flatMap(List::stream);
  }

  /** What this plan asks of a breaker. Give it to {@code BreakerSpec.forFields}. */
  public WantedFields wantedFields() {
    List<FieldRef> shared = Stream.concat(stepSources(), timeSources()).toList();
    // A reference is in any letter case where no step is known to set its field.
    Set<String> declared =
        Stream.concat(columnSources(), shared.stream())
            .filter(FieldRef::anyCase)
            .map(FieldRef::field)
            .collect(Collectors.toSet());
    Stream<FieldRef> evaluated =
        IntStream.range(0, columns.size())
            .filter(
                i -> selected.contains(i) || columns.get(i).canReject() || columns.get(i).rowTime())
            .mapToObj(columns::get)
            .flatMap(Column::values)
            .flatMap(each -> each.sources().stream());
    Set<String> read =
        Stream.concat(evaluated, shared.stream()).map(FieldRef::field).collect(Collectors.toSet());
    return new WantedFields(declared, listsFields() ? null : read);
  }

  /** Whether the table has a reserved column, selected or not. */
  public boolean declares(ReservedColumn kind) {
    return columns.stream()
        .anyMatch(each -> each instanceof Column.BuiltIn own && own.kind() == kind);
  }

  /** Whether rows hold {@code _fields}. */
  public boolean listsFields() {
    return selected.stream()
        .map(columns::get)
        .anyMatch(
            each -> each instanceof Column.BuiltIn own && own.kind() == ReservedColumn.FIELDS);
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

  public List<StepFields> steps() {
    List<StepFields> compiled = steps;
    if (compiled == null) {
      compiled = StepFields.of(spec.extraction());
      steps = compiled;
    }
    return compiled;
  }

  /** The list that {@code _pattern} counts in: that of the first step that has expressions. */
  public List<ExpressionSpec> expressionSpecs() {
    return spec.extraction().steps().stream()
        .map(step -> step.expressions().specs())
        .filter(list -> !list.isEmpty())
        .findFirst()
        .orElse(List.of());
  }
}
