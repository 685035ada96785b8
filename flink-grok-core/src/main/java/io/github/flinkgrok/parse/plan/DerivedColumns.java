package io.github.flinkgrok.parse.plan;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.grok.Globs;
import io.github.flinkgrok.grok.TokenType;
import io.github.flinkgrok.parse.parsers.ParserSettings;
import io.github.flinkgrok.regex.Dialect;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.BooleanType;
import org.apache.flink.table.types.logical.DateType;
import org.apache.flink.table.types.logical.DoubleType;
import org.apache.flink.table.types.logical.LocalZonedTimestampType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.TimeType;
import org.apache.flink.table.types.logical.VarCharType;
import org.jspecify.annotations.Nullable;

/** The columns of a user who declared none: the steps' fields, in order of appearance. */
final class DerivedColumns {
  private static final LogicalType STRING = new VarCharType(VarCharType.MAX_LENGTH);
  private static final int MILLISECONDS = 3;

  /**
   * What all the uses of one field say about it.
   *
   * @param isArray whether it can be set again, and then keeps all its values
   */
  private record Uses(@Nullable TokenType type, boolean twoTypes, boolean isArray) {
    Uses and(Uses later, boolean keepsBoth) {
      return new Uses(
          type != null ? type : later.type,
          twoTypes || later.twoTypes || (type != null && later.type != null && type != later.type),
          isArray || later.isArray || keepsBoth);
    }
  }

  private DerivedColumns() {}

  static Set<String> names(List<StepFields> steps) {
    return uses(steps, List.of()).keySet();
  }

  static RowType of(ParseSpec spec, List<StepFields> steps, Binding binding) {
    Map<String, Uses> fields = uses(steps, binding.given.names());
    Globs mapFields = new Globs(spec.extraction().mapFields());
    List<RowType.RowField> columns = new ArrayList<>();
    fields.forEach(
        (name, uses) -> {
          if (mapFields.match(name)) {
            columns.add(new RowType.RowField(name, type(name, uses)));
          }
        });
    boolean open = spec.breakerGivesFields() || steps.stream().anyMatch(StepFields::isOpen);
    if (open && !fields.containsKey(ReservedColumn.FIELDS.label)) {
      LogicalType value =
          steps.stream().anyMatch(DerivedColumns::collectsPairs) ? new ArrayType(STRING) : STRING;
      columns.add(new RowType.RowField(ReservedColumn.FIELDS.label, new MapType(STRING, value)));
    }
    for (RowType.RowField more : binding.more) {
      int derived =
          columns.stream().map(RowType.RowField::getName).toList().indexOf(more.getName());
      if (derived < 0) {
        columns.add(more);
      } else {
        columns.set(derived, more);
      }
    }
    if (columns.isEmpty() && !fields.isEmpty()) {
      throw new SpecException(
          "Option 'grok.map-fields' selects none of the fields: %s."
              .formatted(printable(String.join(", ", fields.keySet()))));
    }
    if (columns.isEmpty()) {
      columns.add(new RowType.RowField(ReservedColumn.RAW.label, STRING));
    }
    return new RowType(false, columns);
  }

  private static boolean collectsPairs(StepFields step) {
    return step.hasPairs()
        && !step.spec().overwrite()
        && !step.spec().expressions().isOf(Dialect.DISSECT);
  }

  /**
   * @param given the fields that events come with, which a step's value is added to
   */
  private static Map<String, Uses> uses(List<StepFields> steps, List<String> given) {
    Map<String, Uses> fields = new LinkedHashMap<>();
    for (int i = 0; i < steps.size(); i++) {
      StepSpec step = steps.get(i).spec();
      Map<String, Uses> own = new LinkedHashMap<>();
      step.set().keySet().forEach(name -> own.put(name, new Uses(null, false, false)));
      for (ExpressionFields expression : steps.get(i).expressions()) {
        boolean keepsBoth = step.expressions().matchAll() && !step.overwrite();
        uses(expression, step)
            .forEach((name, uses) -> own.merge(name, uses, (a, b) -> a.and(b, keepsBoth)));
      }
      own.putAll(usesOfParser(step, steps.subList(i + 1, steps.size())));
      if (step.outcome() != null) {
        own.put(step.outcome(), new Uses(TokenType.BOOLEAN, false, false));
      }
      own.forEach(
          (name, uses) -> {
            boolean keepsGiven = given.contains(name) && !step.overwrite();
            fields.merge(name, uses.and(uses, keepsGiven), (a, b) -> a.and(b, false));
          });
    }
    return fields;
  }

  private static Map<String, Uses> uses(ExpressionFields expression, StepSpec step) {
    boolean isArray = expression.maxExec() > 1 && !step.overwrite();
    Map<String, Uses> fields = new LinkedHashMap<>();
    for (String name : expression.positional() ? expression.groupFields() : expression.names()) {
      Capture capture = expression.captures().get(name);
      fields.put(
          name,
          capture == null
              ? new Uses(null, false, isArray)
              : new Uses(capture.type(), capture.hasConflictingTypes(), isArray));
    }
    return fields;
  }

  /** A parser's field has its type only if no later step can give it other text. */
  private static Map<String, Uses> usesOfParser(StepSpec step, List<StepFields> later) {
    Map<String, Uses> fields = new LinkedHashMap<>();
    ParserSettings parser = step.parser();
    if (parser != null) {
      for (String field : parser.knownFields()) {
        String name = step.prefix() + field;
        boolean setLater =
            later.stream()
                .anyMatch(
                    each -> each.maySetAtRunTime(name) || each.names().anyMatch(name::equals));
        fields.put(name, new Uses(setLater ? null : parser.typeOf(field), false, false));
      }
    }
    return fields;
  }

  private static LogicalType type(String name, Uses uses) {
    if (uses.twoTypes()) {
      throw new SpecException(
          ("The field %s is used with two types. Give every use the same one (string, int, long,"
                  + " float, double, boolean, date, time or timestamp), or declare the columns.")
              .formatted(quote(name)));
    }
    TokenType token = uses.type();
    LogicalType scalar =
        switch (token == null ? TokenType.STRING : token) {
          case STRING -> STRING;
          case BIGINT -> new BigIntType();
          case DOUBLE -> new DoubleType();
          case BOOLEAN -> new BooleanType();
          case DATE -> new DateType();
          case TIME -> new TimeType(MILLISECONDS);
          case TIMESTAMP -> new LocalZonedTimestampType(MILLISECONDS);
        };
    return uses.isArray() ? new ArrayType(scalar) : scalar;
  }
}
