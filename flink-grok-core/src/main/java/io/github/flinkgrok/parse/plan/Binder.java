package io.github.flinkgrok.parse.plan;

import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.breaker.rules.Condition;
import io.github.flinkgrok.event.Messages;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.event.Timing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;

/** Finds what fills each column, and every mistake that can be found before an event is read. */
@Internal
public final class Binder {
  private static final Pattern GROUP_FIELD = Pattern.compile("(?i)field_\\d+");

  private final ParseSpec spec;
  private final Binding binding;
  private final List<StepFields> steps;
  private final List<String> runtimeFields;
  private final FieldCatalog catalog;
  private final RowType rowType;
  private final Map<String, ColumnOptions> optionsByColumn;
  private final Set<String> boundByName;
  private final List<String> fieldsByPosition = new ArrayList<>();

  Binder(ParseSpec spec, Binding binding) {
    this.spec = spec;
    this.binding = binding;
    steps = StepFields.of(spec.extraction());
    // A name that a step sets, in any letter case, means only that step's field.
    runtimeFields =
        spec.runtimeFields().stream()
            .filter(
                name -> steps.stream().flatMap(StepFields::names).noneMatch(name::equalsIgnoreCase))
            .toList();
    catalog = catalog(steps, List.of());
    rowType = binding.declared != null ? binding.declared : DerivedColumns.of(spec, steps, binding);
    optionsByColumn = ColumnOptions.byColumn(spec.columns(), rowType);
    boundByName =
        ColumnOptions.paths(rowType, "")
            .filter(path -> options(path).sources().isEmpty())
            .collect(Collectors.toSet());
  }

  Plan plan() {
    List<Column> columns = rowType.getFields().stream().map(this::topLevel).toList();
    boolean received =
        binding.rejectsReceived
            || columns.stream()
                .anyMatch(
                    each -> each instanceof Column.BuiltIn own && own.kind().receivesRejects());
    for (Column column : columns) {
      if (received && !column.type().isNullable()) {
        throw new SpecException(
            ("Column %s is NOT NULL, but the row of a reject holds NULL in it. Remove NOT NULL; to"
                    + " reject the events that lack a value, set 'grok.fields.%s.required' = 'true'.")
                .formatted(quote(column.path()), Messages.printable(column.path())));
      }
    }
    binding.rowTime.verify(columns, received);
    return new Plan(spec, rowType, columns, inputs(), received);
  }

  /**
   * The fields that exist after some steps.
   *
   * @param others those that exist besides, such as the ones that a regex sets by position
   */
  private FieldCatalog catalog(List<StepFields> after, List<String> others) {
    boolean eventsAreOpen = binding.given.open() || spec.breakerGivesFields();
    List<String> given = new ArrayList<>(binding.given.names());
    given.addAll(others);
    // Open events can have any name, and a key in another letter case must stay able to stand in.
    given.addAll(eventsAreOpen ? List.of() : runtimeFields);
    return new FieldCatalog(after, given, eventsAreOpen);
  }

  private StepInputs inputsOfStep(int index) {
    StepSpec step = steps.get(index).spec();
    List<String> others = new ArrayList<>(index == 0 ? List.of() : fieldsByPosition);
    FieldCatalog before = catalog(steps.subList(0, index), others);
    Map<String, FieldRef> named = new HashMap<>();
    Condition when = step.when();
    if (when != null) {
      when.fields().forEach(name -> named.put(name, before.require(name, step.option("when"))));
    }
    for (Map.Entry<String, FieldTemplate> set : step.set().entrySet()) {
      String option = step.option("set." + set.getKey());
      set.getValue().fields().forEach(name -> named.put(name, before.require(name, option)));
      others.add(set.getKey());
    }
    FieldCatalog afterSet = catalog(steps.subList(0, index), others);
    step.remove().forEach(name -> named.put(name, afterSet.require(name, step.option("remove"))));
    String source = step.number() == 1 && binding.given.sourceIsText() ? null : step.source();
    if (source != null && afterSet.isEmpty()) {
      throw new SpecException(
          "%s names the field %s, but the breaker gives no fields. Set 'grok.breaker' to one that does, such as json or csv."
              .formatted(step.option("source"), quote(source)));
    }
    return new StepInputs(
        source == null ? null : afterSet.require(source, step.option("source")), named);
  }

  private SharedBindings inputs() {
    Map<Timing, List<FieldRef>> time = new HashMap<>();
    spec.time()
        .searches()
        .forEach(
            (timing, search) ->
                time.put(timing, catalog.require(search.sources(), "Option 'grok.time.source'")));
    return new SharedBindings(
        IntStream.range(0, steps.size()).mapToObj(this::inputsOfStep).toList(),
        time,
        List.copyOf(fieldsByPosition),
        binding.given.fromPath() ? binding.given.names() : List.of(),
        runtimeFields,
        !binding.given.names().isEmpty() || binding.given.open() || spec.breakerGivesFields(),
        binding.declared == null && !DerivedColumns.names(steps).isEmpty(),
        binding.rowTime);
  }

  private Column topLevel(RowType.RowField column) {
    String name = column.getName();
    return reserved(name)
        .map(kind -> builtIn(name, column.getType(), kind))
        .orElseGet(() -> bind(name, name, column.getType(), false, false));
  }

  /** A field that an expression captures under a reserved name takes the place of the built-in. */
  private Optional<ReservedColumn> reserved(String name) {
    Optional<ReservedColumn> kind = ReservedColumn.named(name);
    if (kind.isPresent() && kind.get().receivesRejects() && catalog.isCaptured(name)) {
      throw new SpecException(
          "The name %s is reserved for rejects: call the field something else."
              .formatted(quote(name)));
    }
    boolean hasGroups =
        steps.stream()
            .flatMap(step -> step.expressions().stream())
            .anyMatch(each -> !each.groupFields().isEmpty());
    return kind.filter(each -> !catalog.isCaptured(name))
        .filter(
            each ->
                each != ReservedColumn.COLUMNS || (hasGroups && options(name).sources().isEmpty()));
  }

  private Column builtIn(String name, LogicalType type, ReservedColumn kind) {
    if (!kind.fits(type)) {
      throw new SpecException(
          "Column %s is reserved and must be %s, not %s."
              .formatted(quote(name), kind.typeName, type.asSummaryString()));
    }
    ColumnOptions options = options(name);
    if (options.shapesValues()
        || options.keepOnReject()
        || !options.sources().isEmpty()
        || (options.required() && kind != ReservedColumn.TIME)) {
      throw new SpecException(
          "Column %s is reserved and takes no 'grok.fields.%s.*' option%s."
              .formatted(
                  quote(name),
                  name,
                  kind == ReservedColumn.TIME
                      ? " but 'required': use 'grok.time.source' and 'grok.time.format'"
                      : ""));
    }
    boolean rowTime = binding.rowTime.includes(name);
    boolean required = options.required() || binding.rowTime.requires(name) || !type.isNullable();
    // The search for an anchor can reach the matcher's limit.
    boolean anchored =
        kind == ReservedColumn.TIME
            && spec.time().searches().values().stream().anyMatch(each -> each.anchor() != null);
    return new Column.BuiltIn(name, type, required, rowTime, required || anchored, kind);
  }

  /**
   * @param field the field that fills it, unless its options name another
   */
  private Column bind(
      String path, String field, LogicalType type, boolean inRowTime, boolean inKeptRow) {
    ColumnOptions options = inKeptRow ? options(path).keptOnReject() : options(path);
    boolean rowTime = inRowTime || binding.rowTime.includes(path);
    boolean required =
        options.required() || inRowTime || binding.rowTime.requires(path) || !type.isNullable();
    if (type instanceof RowType row) {
      if (options.shapesValues() || options.sources().size() > 1) {
        throw new SpecException(
            ("Column %s is a ROW, which takes only 'required', 'keep-on-reject' and one 'source'. Set the other"
                    + " options on its fields, as in 'grok.fields.%s.<field>.format'.")
                .formatted(quote(path), Messages.printable(path)));
      }
      String prefix = (options.sources().isEmpty() ? field : options.sources().get(0)) + ".";
      List<Column> fields = new ArrayList<>();
      for (RowType.RowField inner : row.getFields()) {
        String name = inner.getName();
        fields.add(
            bind(
                path + "." + name,
                prefix + name,
                inner.getType(),
                rowTime,
                options.keepOnReject()));
      }
      if (fields.stream().flatMap(Column::values).anyMatch(each -> each.options().keepOnReject())
          && !row.getChildren().stream().allMatch(LogicalType::isNullable)) {
        throw new SpecException(
            "Column %s has a NOT NULL field, which may have no value on a reject. Remove NOT NULL or 'keep-on-reject'."
                .formatted(quote(path)));
      }
      return new Column.Nested(path, row, required, List.copyOf(fields));
    }
    String nullIf = options.nullIf() != null ? options.nullIf() : spec.nullIf();
    Column.Value column =
        new Column.Value(
            path,
            type,
            required,
            rowTime,
            sources(path, field, options),
            options,
            nullIf,
            spec.marks());
    ColumnValidator.verify(column, spec.time());
    return column;
  }

  private List<FieldRef> sources(String path, String field, ColumnOptions options) {
    String reader = "Column " + quote(path);
    if (!options.sources().isEmpty()) {
      return catalog.require(options.sources(), reader);
    }
    Optional<FieldRef> byName = catalog.find(field, reader, boundByName);
    if (binding.declared != null
        && fieldsByPosition.size() < catalog.positions()
        && field.equals(path)
        && !isGroupField(field)
        && binding.given.names().stream().noneMatch(field::equalsIgnoreCase)) {
      FieldRef source = byName.orElse(new FieldRef(field, false));
      fieldsByPosition.add(source.field());
      return List.of(source);
    }
    if (byName.isEmpty() && options.defaultValue() == null) {
      throw catalog.missing(field, reader);
    }
    return byName.stream().toList();
  }

  public static boolean isGroupField(String name) {
    return GROUP_FIELD.matcher(name).matches();
  }

  private ColumnOptions options(String path) {
    return optionsByColumn.getOrDefault(path, ColumnOptions.NONE);
  }
}
