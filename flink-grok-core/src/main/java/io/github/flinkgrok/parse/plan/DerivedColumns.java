package io.github.flinkgrok.parse.plan;

import static io.github.flinkgrok.event.Messages.printable;
import static io.github.flinkgrok.event.Messages.quote;

import io.github.flinkgrok.event.SpecException;
import io.github.flinkgrok.grok.Capture;
import io.github.flinkgrok.grok.Globs;
import io.github.flinkgrok.grok.TokenType;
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

/** The columns of a user who declared none: the expressions' fields, in order of appearance. */
final class DerivedColumns {
  private static final LogicalType STRING = new VarCharType(VarCharType.MAX_LENGTH);
  private static final int MILLISECONDS = 3;

  /** What all the uses of one field say about it. */
  private record Uses(@Nullable TokenType type, boolean twoTypes, boolean setAgain) {
    Uses and(Uses later, boolean matchAll) {
      return new Uses(
          type != null ? type : later.type,
          twoTypes || later.twoTypes || (type != null && later.type != null && type != later.type),
          setAgain || later.setAgain || matchAll);
    }
  }

  private DerivedColumns() {}

  static Set<String> names(List<ExpressionFields> expressions) {
    return uses(expressions, false).keySet();
  }

  static RowType of(ParseSpec spec, List<ExpressionFields> expressions, Binding binding) {
    ExtractionSpec extraction = spec.extraction();
    Map<String, Uses> fields = uses(expressions, extraction.matchAll());
    for (String given : binding.given.names()) {
      fields.computeIfPresent(given, (name, uses) -> new Uses(uses.type, uses.twoTypes, true));
    }
    Globs mapFields = new Globs(extraction.mapFields());
    List<RowType.RowField> columns = new ArrayList<>();
    fields.forEach(
        (name, uses) -> {
          if (mapFields.match(name)) {
            columns.add(new RowType.RowField(name, type(name, uses, extraction.overwrite())));
          }
        });
    boolean pairs = expressions.stream().anyMatch(each -> !each.pairs().isEmpty());
    if ((pairs || spec.breakerGivesFields()) && !fields.containsKey(ReservedColumn.FIELDS.label)) {
      LogicalType value = pairs && !extraction.overwrite() ? new ArrayType(STRING) : STRING;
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

  private static Map<String, Uses> uses(List<ExpressionFields> expressions, boolean matchAll) {
    Map<String, Uses> fields = new LinkedHashMap<>();
    for (ExpressionFields expression : expressions) {
      boolean setAgain = expression.maxExec() > 1;
      Map<String, Uses> own = new LinkedHashMap<>();
      for (Capture capture : expression.captures()) {
        own.put(capture.name(), new Uses(capture.type(), capture.hasConflictingTypes(), setAgain));
      }
      for (int i = 0; expression.positional() && i < expression.groups(); i++) {
        own.put(Capture.positionalName(i), new Uses(null, false, setAgain));
      }
      own.forEach((name, uses) -> fields.merge(name, uses, (a, b) -> a.and(b, matchAll)));
    }
    return fields;
  }

  private static LogicalType type(String name, Uses uses, boolean overwrite) {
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
    return uses.setAgain() && !overwrite ? new ArrayType(scalar) : scalar;
  }
}
