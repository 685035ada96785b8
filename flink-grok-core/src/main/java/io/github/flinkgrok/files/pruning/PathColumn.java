package io.github.flinkgrok.files.pruning;

import io.github.flinkgrok.event.Event;
import io.github.flinkgrok.event.NumberedNames;
import io.github.flinkgrok.files.listing.PathField;
import io.github.flinkgrok.parse.Parser;
import io.github.flinkgrok.parse.parsers.JsonSettings;
import io.github.flinkgrok.parse.plan.Binder;
import io.github.flinkgrok.parse.plan.Binding;
import io.github.flinkgrok.parse.plan.Column;
import io.github.flinkgrok.parse.plan.ColumnOptions;
import io.github.flinkgrok.parse.plan.ExtractionSpec;
import io.github.flinkgrok.parse.plan.FieldCatalog;
import io.github.flinkgrok.parse.plan.FieldRef;
import io.github.flinkgrok.parse.plan.ParseSpec;
import io.github.flinkgrok.parse.plan.Plan;
import io.github.flinkgrok.parse.plan.StepSpec;
import io.github.flinkgrok.parse.plan.TimeSpec;
import io.github.flinkgrok.row.RowOutput;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * A column that only a file's path can fill. Its value comes from a parser for this one column and
 * without steps, so it is converted just as in a row.
 */
final class PathColumn {
  private static final String NAME = "value";

  // A time that is the same from both of these does not take its year from the file or the clock.
  private static final long EARLY_REFERENCE = Instant.parse("1980-01-01T00:00:00Z").toEpochMilli();
  private static final long LATE_REFERENCE = Instant.parse("2200-01-01T00:00:00Z").toEpochMilli();

  private final LogicalType type;
  private final List<String> sources;
  private final boolean rejectsAreRows;
  private final Parser parser;
  private final RowOutput<RowData> output;

  PathColumn(Plan table, Column.Value column) {
    type = column.type();
    sources = column.sources().stream().map(FieldRef::field).toList();
    rejectsAreRows = table.rejectsReceived();
    RowType row = RowType.of(new LogicalType[] {type}, new String[] {NAME});
    parser =
        new Parser(
            alone(table.spec, column.options())
                .bind(Binding.declared(row).withGivenFields(sources)));
    output = RowOutput.ofRowData(row);
  }

  private ParseSpec alone(ParseSpec spec, ColumnOptions options) {
    TimeSpec time = spec.time();
    return new ParseSpec(
        new ExtractionSpec(List.of(), null),
        Map.of(
            NAME,
            new ColumnOptions(
                sources,
                options.formats(),
                options.nullIf(),
                options.defaultValue(),
                options.required(),
                options.check(),
                options.nullOnError(),
                options.unquote(),
                false)),
        spec.nullIf(),
        spec.marks(),
        new TimeSpec(time.zone(), time.locale(), time.reference(), Map.of()),
        spec.rejects(),
        false,
        List.of());
  }

  /** The columns of a table that are of this kind. */
  static Stream<Column.Value> in(Plan table) {
    return table.columns.stream()
        .filter(Column.Value.class::isInstance)
        .map(Column.Value.class::cast)
        .filter(column -> isComparable(column.type()))
        // The row of a reject has the time of an earlier row.
        .filter(column -> !(column.rowTime() && table.rejectsReceived()))
        .filter(column -> !column.sources().isEmpty())
        .filter(
            column -> column.sources().stream().allMatch(each -> pathWins(table, each.field())));
  }

  private static boolean isComparable(LogicalType type) {
    return type.isAnyOf(LogicalTypeFamily.EXACT_NUMERIC, LogicalTypeFamily.TIMESTAMP)
        || type.isAnyOf(LogicalTypeRoot.VARCHAR, LogicalTypeRoot.BOOLEAN, LogicalTypeRoot.DATE);
  }

  /** Whether a scalar takes the path's value of a field, whatever the event holds. */
  private static boolean pathWins(Plan table, String field) {
    return table.inputs.fromPath().contains(field)
        && !table.spec.breakerGivesFields()
        && !(table.spec.extraction().overwrite() && stepsMaySet(table, field))
        && table.spec.extraction().steps().stream().noneMatch(step -> mayDisplace(step, field));
  }

  private static boolean stepsMaySet(Plan table, String field) {
    return table.spec.namesFromEvent()
        || Binder.isGroupField(field)
        || Stream.concat(table.spec.capturedFields().stream(), table.inputs.byPosition().stream())
            .anyMatch(name -> NumberedNames.base(name).equals(NumberedNames.base(field)));
  }

  /** Even without {@code overwrite}: by removing the field, or with a JSON object of its name. */
  private static boolean mayDisplace(StepSpec step, String field) {
    return (step.parser() instanceof JsonSettings && field.startsWith(step.prefix()))
        || step.remove().stream()
            .anyMatch(name -> FieldCatalog.fold(field).startsWith(FieldCatalog.fold(name)));
  }

  /** What the column holds in the rows of a path that has these fields. */
  Known given(List<PathField> fields) {
    // A step may set a field that the path lacks.
    if (!fields.stream().map(PathField::name).toList().containsAll(sources)) {
      return Known.NOTHING;
    }
    Event event = new Event();
    fields.forEach(each -> event.fields().add(each.name(), each.path(), each.start(), each.end()));
    Known known = convert(event, EARLY_REFERENCE);
    return known.equals(convert(event, LATE_REFERENCE)) ? known : Known.NOTHING;
  }

  private Known convert(Event event, long reference) {
    parser.timeReference(reference);
    // A file with a bad value is read, so that its rejects are reported.
    if (parser.parse(event, output.sink()) != null || parser.previousTimes().currentIsGuessed()) {
      return Known.NOTHING;
    }
    Object internal = RowData.createFieldGetter(type, 0).getFieldOrNull(output.lastRow().get());
    return new Known.Value(comparable(internal), rejectsAreRows);
  }

  private @Nullable Object comparable(@Nullable Object internal) {
    if (internal == null) {
      return null;
    }
    return switch (type.getTypeRoot()) {
      case VARCHAR -> internal.toString();
      case BOOLEAN -> internal;
      case DECIMAL -> ((DecimalData) internal).toBigDecimal();
      case DATE -> LocalDate.ofEpochDay((Integer) internal);
      case TIMESTAMP_WITHOUT_TIME_ZONE -> ((TimestampData) internal).toLocalDateTime();
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> ((TimestampData) internal).toInstant();
      default -> BigDecimal.valueOf(((Number) internal).longValue());
    };
  }
}
