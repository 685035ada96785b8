package io.github.flinkgrok.datastream.parsing;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.config.ResolvedSpec;
import io.github.flinkgrok.config.UnusedOptions;
import io.github.flinkgrok.datastream.parsing.RowPlan.Slot;
import io.github.flinkgrok.datastream.types.JavaType;
import io.github.flinkgrok.datastream.types.JavaTypes;
import io.github.flinkgrok.datastream.types.RecordLayout;
import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.parse.plan.Binding;
import io.github.flinkgrok.parse.plan.ParseSpec;
import io.github.flinkgrok.parse.plan.Plan;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.annotation.Internal;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.RowType.RowField;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.types.Row;

/**
 * Decides which of the result's fields the parser fills and which are copied from the input. A kept
 * field that an expression sets again goes through the parser, so {@code overwrite} and the
 * conversions mean what they mean everywhere.
 */
@Internal
public final class RowPlanner<O> {
  private static final String TIME = "_time";

  private final ParseSpec spec;
  private final ParseInput<?> input;
  private final ColumnRequest<O> columns;
  private final Set<String> captured;
  private final boolean overwritesAnyName;
  private final Map<String, InputField> kept = new LinkedHashMap<>();

  private RowPlanner(ResolvedSpec spec, ParseInput<?> input, ColumnRequest<O> columns) {
    this.spec = spec.parsingAfter(input.breakers());
    this.input = input;
    this.columns = columns;
    captured = this.spec.capturedFields();
    overwritesAnyName = this.spec.extraction().overwrite() && this.spec.namesFromEvent();
    List<String> names = input.fields().stream().map(InputField::name).toList();
    List<String> wanted =
        Objects.requireNonNullElse(
            columns.kept(), input instanceof ParseInput.Rows ? names : List.of());
    for (String name : wanted) {
      if (!names.contains(name)) {
        throw new SpecException(
            "Cannot keep the field %s: the input's fields are %s."
                .formatted(quote(name), printable(names.toString())));
      }
      kept.put(name, input.fields().get(names.indexOf(name)));
    }
  }

  /**
   * Plans the rows.
   *
   * @throws SpecException if a column cannot be filled
   */
  public static <O> RowPlan<O> plan(
      ResolvedSpec spec, ParseInput<?> input, ColumnRequest<O> columns) {
    RowPlanner<O> planner = new RowPlanner<>(spec, input, columns);
    RowPlan<O> rows = columns.type() == Row.class ? planner.rows() : planner.objects();
    UnusedOptions.refuseMapFields(spec, rows.plan());
    // Before breaking, lineTimes may have used the same spec.
    if (!(input instanceof ParseInput.Events)) {
      UnusedOptions.refuseTimeSearch(spec, rows.plan());
    }
    return rows;
  }

  private RowPlan<O> rows() {
    Map<String, LogicalType> declared = new LinkedHashMap<>();
    columns.declared().forEach(column -> declared.put(column.getName(), column.getType()));
    for (InputField field : kept.values()) {
      if (isOverwritten(field) && !captured.contains(field.name())) {
        declared.putIfAbsent(field.name(), VarCharType.STRING_TYPE);
      }
    }
    Plan plan = bind(declared);
    if (kept.values().stream().anyMatch(InputField::isFieldsMapOfArrays)
        && plan.rowType().getFieldNames().contains(InputField.FIELDS)) {
      LogicalType text = VarCharType.STRING_TYPE;
      declared.putIfAbsent(InputField.FIELDS, new MapType(text, new ArrayType(text)));
      plan = bind(declared);
    }
    Set<String> names = new LinkedHashSet<>(kept.keySet());
    names.addAll(plan.rowType().getFieldNames());
    return assemble(plan, Map.of(), RecordLayout.row(List.copyOf(names)));
  }

  private RowPlan<O> objects() {
    RecordLayout layout = RecordLayout.of(columns.type());
    if (columns.kept() != null && !layout.names.containsAll(columns.kept())) {
      throw new SpecException(
          "Cannot keep %s: %s has only the fields %s."
              .formatted(
                  printable(columns.kept().toString()), columns.type().getName(), layout.names));
    }
    Map<String, JavaType> types = new HashMap<>();
    Map<String, LogicalType> declared = new LinkedHashMap<>();
    for (Field field : RecordLayout.fields(columns.type())) {
      if (!isCopied(field)) {
        JavaType type = JavaTypes.of(field, List.of(columns.type()));
        types.put(field.getName(), type);
        declared.put(field.getName(), type.logical());
      }
    }
    return assemble(bind(declared), types, layout);
  }

  private boolean isCopied(Field field) {
    InputField old = kept.get(field.getName());
    return old != null
        && old.keptType().getTypeClass() == field.getType()
        && !captured.contains(old.name())
        && !isOverwritten(old)
        && !old.name().startsWith("_")
        && !old.name().equals(columns.eventTime())
        && !spec.columns().containsKey(old.name());
  }

  /** Whether a {@code _NAME_n} group can replace it. Reserved names begin with an underscore. */
  private boolean isOverwritten(InputField field) {
    return overwritesAnyName && field.isString() && !field.name().startsWith("_");
  }

  private Plan bind(Map<String, LogicalType> declared) {
    if (TIME.equals(columns.eventTime())) {
      declared.putIfAbsent(TIME, new LocalZonedTimestampType(3));
    }
    List<RowField> fields = new ArrayList<>();
    declared.forEach((name, type) -> fields.add(new RowField(name, type)));
    Binding binding =
        columns.derived()
            ? Binding.derivedAnd(fields)
            : Binding.declared(new RowType(false, fields));
    return spec.bind(
        binding
            .withRowTimeFrom(Stream.ofNullable(columns.eventTime()).toList())
            .with(
                new Binding.Given(
                    kept.values().stream()
                        .filter(InputField::hasText)
                        .map(InputField::name)
                        .toList(),
                    kept.values().stream().anyMatch(InputField::isFieldsMap),
                    input instanceof ParseInput.Rows)));
  }

  /**
   * @param types those of the columns that are not held as in a {@code Row}
   */
  private RowPlan<O> assemble(Plan plan, Map<String, JavaType> types, RecordLayout layout) {
    List<String> names = plan.rowType().getFieldNames();
    List<JavaType> parsed = new ArrayList<>();
    for (RowField column : plan.rowType().getFields()) {
      JavaType own = types.get(column.getName());
      parsed.add(own != null ? own : JavaTypes.of(column.getType()).orElseThrow());
    }
    List<InputField> given =
        kept.values().stream()
            .filter(field -> field.isFieldsMap() || (field.hasText() && plan.reads(field.name())))
            .toList();
    List<Slot> slots = new ArrayList<>();
    for (String name : layout.names) {
      int column = names.indexOf(name);
      InputField old = kept.get(name);
      if (column < 0) {
        slots.add(new Slot(Objects.requireNonNull(old).keptType(), RowPlan.NONE, old, false));
      } else {
        boolean reread = old != null && given.contains(old);
        if (old != null && !reread && plan.reads(name) && !spec.extraction().overwrite()) {
          throw new SpecException(
              ("The input's field %s cannot be read as text, so the column of that name would lose"
                      + " it. Set 'grok.overwrite', rename one of them, or leave it out of keep().")
                  .formatted(quote(name)));
        }
        slots.add(new Slot(parsed.get(column).info(), column, old, reread));
      }
    }
    return new RowPlan<>(
        plan,
        new JavaType.Struct(RecordLayout.row(names), parsed),
        given,
        layout,
        slots,
        columns.eventTime() == null
            ? RowPlan.NONE
            : timeColumn(columns.eventTime(), plan.rowType()));
  }

  public static int timeColumn(String name, RowType row) {
    int column = row.getFieldIndex(name);
    if (column < 0 || !(row.getTypeAt(column) instanceof LocalZonedTimestampType)) {
      throw new SpecException(
          "The event time %s must be _time or a column of type TIMESTAMP_LTZ (Instant). The columns are %s."
              .formatted(quote(name), printable(row.asSummaryString())));
    }
    return column;
  }
}
